"""A second checker of certificates, which follows docs/certificates.md as plainly as it can."""

import io


class RefusalError(Exception):
    pass


def require(holds):
    if not holds:
        raise RefusalError


def check(data, weights, on_claim=lambda *claim: None):
    """The bound of each statement. `on_claim` gets the words, lives and bound of each claim."""
    file, bounds = io.BytesIO(data), []
    require(file.readline() == b"reprieve-certificate 1\n")
    while (line := file.readline()) != b"end\n":
        require(line.endswith(b"\n") and line.count(b"\t") == 8)
        bounds.append(Part(line[:-1].decode(), weights, file, on_claim).check())
    require(bounds and not file.read())
    return bounds


def fnv(weights):
    value = 0xCBF29CE484222325
    for byte in "".join(f"{word}\t{weights[word]}\n" for word in sorted(weights)).encode():
        value = (value ^ byte) * 0x100000001B3 % 2**64
    return f"{value:016x}"


def places(word, letter):
    return sum(2**place for place, own in enumerate(word) if own == letter)


class Part:
    def __init__(self, line, weights, file, on_claim):
        objective, lives, board, missed, marks, first, count, name, bound = line.split("\t")

        def fits(word):
            return len(word) == len(board) and all(
                own not in board + missed + marks if shown == "_" else own == shown
                for own, shown in zip(word, board, strict=True)
            )

        weights = {word: weights[word] for word in sorted(weights) if fits(word)}
        require(len(weights) == int(count) and fnv(weights) == name)
        self.objective, self.lives, self.bound = objective, int(lives), int(bound)
        self.weights = dict.fromkeys(weights, 1) if objective == "worst-case" else weights
        self.first, self.alphabet = first, sorted(set("".join(weights) + first) - set(board))
        self.counts_misses, self.file, self.on_claim = objective == "misses", file, on_claim
        self.kept = []

    def check(self):
        if self.bound:
            lives = {"wins": self.lives, "misses": 1, "worst-case": self.bound}[self.objective]
            words, first = list(self.weights), self.first
            proved = self.guess(words, lives, first, 0) if first else self.position(words, lives)
            require(proved >= (1 if self.objective == "worst-case" else self.bound))
        return self.bound

    def number(self):
        value = 0
        for shift in range(0, 63, 7):
            require(byte := self.file.read(1))
            value += byte[0] % 128 << shift
            if byte[0] < 128:
                return value
        raise RefusalError

    def weight(self, words):
        return sum(self.weights[word] for word in words)

    def letter(self, number, allowed):
        require(0 <= number < len(self.alphabet) and self.alphabet[number] in allowed)
        return self.alphabet[number]

    def position(self, words, lives):
        if lives == 0:
            return self.weight(words)
        if len(words) <= lives or lives > 64 or (head := self.number()) == 0:
            return 0
        require(head % 4)
        if head % 4 == 1:
            require(1 <= head // 4 <= len(self.kept))
            *about, bound = self.kept[-(head // 4)]
            require(about == [words, lives])  # The sets themselves, and not their names.
            return bound
        splitting = {own for own in self.alphabet if len({places(w, own) for w in words}) > 1}
        bound = head // 8
        if head % 4 == 2:
            letter = self.letter(self.number(), splitting)
            miss = self.position([word for word in words if letter not in word], lives)
            require(miss + self.hits(words, lives, letter) >= bound)
        else:
            self.every_letter(words, lives, splitting, bound)
        self.on_claim({word: self.weights[word] for word in words}, lives, bound)
        if head & 4:
            self.kept.append((words, lives, bound))
        return bound

    def every_letter(self, words, lives, splitting, bound):
        holders = {letter: {word for word in words if letter in word} for letter in splitting}
        held = {letter: self.weight(holders[letter]) for letter in splitting}
        item, poorer, listed = self.number(), 0, set()
        if item == 1:
            require(not self.counts_misses)
            poorer, item = self.position(words, lives - 1), self.number()

        def floor(letter):
            missed = self.weight(words) - held[letter]
            others = sorted((held[other] for other in splitting - {letter}), reverse=True)
            if not self.counts_misses:
                return max(0, missed - sum(others[: lives - 1]), poorer - held[letter])
            line = sum(max(0, missed - sum(others[:j])) for j in range(len(others)))
            return max(line, sum(max(0, missed - t * held[letter]) for t in range(64)))

        while item:
            listed.add(letter := self.letter(item - 2, splitting - listed))
            require(self.guess(words, lives, letter, floor(letter)) >= bound)
            item = self.number()
        for letter in splitting - listed:
            require(floor(letter) >= bound or any(holders[letter] <= holders[a] for a in listed))

    def guess(self, words, lives, letter, floor):
        missed = [word for word in words if letter not in word]
        if self.counts_misses:
            miss = self.weight(missed) + self.position(missed, lives)
        else:
            miss = self.position(missed, lives - 1)
        return max(miss, floor) + self.hits(words, lives, letter)

    def hits(self, words, lives, letter):
        answers = sorted({places(word, letter) for word in words} - {0})
        groups = ([word for word in words if places(word, letter) == own] for own in answers)
        return sum(self.position(group, lives) for group in groups)
