// Checks a certificate that no Hangman strategy costs less than a bound.
//
//     c++ -O2 -o check_certificate check_certificate.cpp
//     check_certificate WORDS CERTIFICATE [SECONDS [MEBIBYTES]]
//
// The exit status is 0 if it holds, 1 if it is refused, and 2 if it cannot be read.
// docs/certificates.md defines the format and proves each rule.
//
// This file is all that has to be trusted. It is standard C++11, shares no code with the engine,
// and uses only integers. It searches nothing: it splits the words as the certificate says, and
// adds up. Weights come to at most 2^53, so no cost passes 2^59, and no sum overflows.

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <new>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace certificate {

using Number = std::int64_t;
using Bits = std::uint64_t;              // A set of letters, or of places.
using Text = std::u32string;             // Code points.
using Set = std::vector<std::uint32_t>;  // The numbers of some candidates, in ascending order.

const int kMostLetters = 64;
const std::size_t kMostBlanks = 64, kMostLineBytes = 4096;
const Number kMostWeight = Number(1) << 53;

struct Refusal : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Unreadable : std::runtime_error {  // Not a certificate of this version, or not a word list.
  using std::runtime_error::runtime_error;
};

inline void require(bool holds, const char* reason) {
  if (!holds) throw Refusal(reason);
}

inline bool has(Bits bits, int index) { return (bits >> index & 1) != 0; }
inline Bits only(int index) { return Bits(1) << index; }

// ---- Reading ------------------------------------------------------------------------------------

class Input {
 public:
  // Reads into a buffer, and returns the number of bytes, which is 0 only at the end.
  using Source = std::function<std::size_t(char*, std::size_t)>;

  explicit Input(Source source) : source_(std::move(source)), buffer_(1 << 16) {}

  Number bytes_read() const { return passed_ + Number(next_); }

  bool is_at_end() {
    if (next_ < size_) return false;
    passed_ += Number(size_), next_ = 0;
    size_ = source_(buffer_.data(), buffer_.size());
    return size_ == 0;
  }

  char byte() {
    require(!is_at_end(), "the file is cut short");
    return buffer_[next_++];
  }

  // Seven bits to a byte, the lowest first. The top bit says that another byte follows.
  Number number() {
    Number value = 0;
    for (int shift = 0; shift < 63; shift += 7) {
      const Number part = static_cast<unsigned char>(byte());
      value |= (part & 127) << shift;
      if (part < 128) return value;
    }
    throw Refusal("a number is too large");
  }

  std::string line(bool may_end_the_file = false) {
    std::string text;
    for (char next; !(may_end_the_file && is_at_end()) && (next = byte()) != '\n'; text += next)
      require(text.size() < kMostLineBytes, "a line is too long");
    return text;
  }

 private:
  Source source_;
  std::vector<char> buffer_;
  std::size_t next_ = 0, size_ = 0;
  Number passed_ = 0;
};

// The parts of a line between its tabs.
inline std::vector<std::string> fields_of(const std::string& line) {
  std::vector<std::string> fields(1);
  for (const char next : line) next == '\t' ? fields.push_back("") : fields.back().push_back(next);
  return fields;
}

inline Number whole_number(const std::string& text) {
  require(!text.empty() && text.size() <= 18 && text.find_first_not_of("0123456789") == text.npos,
          "a field is not a whole number of up to 18 digits");
  return std::stoll(text);
}

// From UTF-8. Each character has only one form, and none is a control code.
inline Text decoded(const std::string& bytes) {
  static const char32_t least[] = {0x20, 0xa0, 0x800, 0x10000};
  const char* const fault = "some text is not printable UTF-8";
  Text text;
  for (std::size_t next = 0; next < bytes.size();) {
    char32_t point = static_cast<unsigned char>(bytes[next++]);
    require(point < 0x7f || (point >= 0xc0 && point < 0xf8), fault);
    const int more = (point >= 0xc0) + (point >= 0xe0) + (point >= 0xf0);
    if (more) point &= 0x3fu >> more;
    for (int done = 0; done < more; ++done) {
      require(next < bytes.size() && (bytes[next] & 0xc0) == 0x80, fault);
      point = point << 6 | static_cast<char32_t>(bytes[next++] & 0x3f);
    }
    require(point >= least[more], fault);
    text += point;
  }
  return text;
}

inline std::string encoded(const Text& text) {
  static const char32_t lead[] = {0, 0xc0, 0xe0, 0xf0};
  std::string bytes;
  for (const char32_t point : text) {
    int more = (point >= 0x80) + (point >= 0x800) + (point >= 0x10000);
    bytes += static_cast<char>(lead[more] | point >> 6 * more);
    while (more--) bytes += static_cast<char>(0x80 | (point >> 6 * more & 0x3f));
  }
  return bytes;
}

using WordList = std::map<Text, Number>;  // Each word with its weight, in code point order.

// A word on each line, and perhaps a tab and its weight.
inline WordList read_words(Input input) {
  WordList words;
  for (Number number = 1; !input.is_at_end(); ++number) {
    try {
      std::string line = input.line(true);
      if (number == 1 && line.compare(0, 3, "\xef\xbb\xbf") == 0) line.erase(0, 3);
      if (!line.empty() && line.back() == '\r') line.pop_back();
      if (line.empty()) continue;
      const std::vector<std::string> fields = fields_of(line);
      require(fields.size() <= 2, "it has more than a word and a weight");
      const Number weight = fields.size() == 2 ? whole_number(fields[1]) : 1;
      require(words.emplace(decoded(fields[0]), weight).second, "it repeats a word");
    } catch (const Refusal& fault) {
      throw Unreadable("line " + std::to_string(number) + " of the word list: " + fault.what());
    }
  }
  return words;
}

// What one part of a certificate says: that in this game no strategy costs less than `bound`.
struct Statement {
  std::string objective, board, missed, marks, first, hash;
  Number lives, words, bound;

  explicit Statement(const std::string& line) {
    const std::vector<std::string> fields = fields_of(line);
    require(fields.size() == 9, "a statement does not have nine fields");
    for (const std::string& field : fields) decoded(field);
    objective = fields[0], lives = whole_number(fields[1]);
    board = fields[2], missed = fields[3], marks = fields[4], first = fields[5];
    words = whole_number(fields[6]), hash = fields[7], bound = whole_number(fields[8]);
    require(objective == "wins" || objective == "misses" || objective == "worst-case",
            "the objective is unknown");
    require((lives > 0) == (objective == "wins"), "the lives do not suit the objective");
    const Text letter = decoded(first), guessed = decoded(board + missed + marks);
    require(letter.empty() || (letter.size() == 1 && guessed.find(letter) == Text::npos),
            "the first guess is not one new letter");
  }
};

class Budget {
 public:
  // `poll` is called every few milliseconds, and may throw.
  Budget(Number milliseconds, Number bytes, std::function<void()> poll)
      : milliseconds_(milliseconds), bytes_(bytes), poll_(std::move(poll)) {}

  void take(Number bytes) {
    require((bytes_ -= bytes) >= 0, "checking it takes more memory than is allowed");
  }

  // Every pass over some words comes here first.
  void spend(std::size_t words) {
    if ((unpolled_ += words + 1) < 1 << 18) return;
    unpolled_ = 0;
    poll_();
    const auto taken = std::chrono::steady_clock::now() - start_;
    require(std::chrono::duration_cast<std::chrono::milliseconds>(taken).count() < milliseconds_,
            "checking it takes more time than is allowed");
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  Number milliseconds_, bytes_;
  std::function<void()> poll_;
  std::size_t unpolled_ = 1 << 18;
};

// ---- The game -----------------------------------------------------------------------------------

// The candidates of a statement: the words of the list that fit its board.
struct Game {
  struct Word {
    const Text* text;
    Number weight;
    Bits letters;
    std::vector<unsigned char> each_letter;  // The same letters, as a list.
  };

  std::vector<Word> words;
  Text alphabet;                          // A letter is its index in here.
  std::vector<std::vector<Bits>> places;  // For each letter and word, the blanks that hold it.

  Game(const Statement& statement, const WordList& list, Budget& budget) {
    const Text board = decoded(statement.board);
    const Text never_hidden = board + decoded(statement.missed + statement.marks);
    std::vector<std::size_t> blanks;
    for (std::size_t place = 0; place < board.size(); ++place)
      if (board[place] == '_') blanks.push_back(place);
    require(blanks.size() <= kMostBlanks, "the board has more than 64 blanks");

    budget.spend(list.size());
    for (const auto& entry : list)
      if (fits(entry.first, board, never_hidden))
        words.push_back({&entry.first, entry.second, 0, {}});
    require(Number(words.size()) == statement.words && hash() == statement.hash,
            "it is for another word list, or for other weights");

    Number weight = 0;
    alphabet = decoded(statement.first);
    for (Word& word : words) {
      require((weight += word.weight) <= kMostWeight, "the weights come to more than 2^53");
      if (statement.objective == "worst-case") word.weight = 1;
      for (const std::size_t place : blanks)
        if (alphabet.find((*word.text)[place]) == Text::npos) alphabet += (*word.text)[place];
      require(alphabet.size() <= std::size_t(kMostLetters), "the words have more than 64 letters");
    }
    std::sort(alphabet.begin(), alphabet.end());

    // For all of this, and for the sets along one line of a proof.
    budget.take(Number(words.size()) * Number(128 + 32 * alphabet.size()));
    places.assign(alphabet.size(), std::vector<Bits>(words.size()));
    for (std::size_t number = 0; number < words.size(); ++number) {
      Word& word = words[number];
      for (std::size_t blank = 0; blank < blanks.size(); ++blank) {
        const auto letter = static_cast<unsigned char>(alphabet.find((*word.text)[blanks[blank]]));
        if (!has(word.letters, letter)) word.each_letter.push_back(letter);
        word.letters |= only(letter);
        places[letter][number] |= only(int(blank));
      }
    }
  }

  static bool fits(const Text& word, const Text& board, const Text& never_hidden) {
    bool fits = word.size() == board.size();
    for (std::size_t at = 0; fits && at < board.size(); ++at)
      fits = board[at] == '_' ? never_hidden.find(word[at]) == Text::npos : word[at] == board[at];
    return fits;
  }

  // FNV-1a. It only names the list: a proof is checked on the words themselves.
  std::string hash() const {
    Bits value = 0xcbf29ce484222325u;
    for (const Word& word : words)
      for (const char next : encoded(*word.text) + '\t' + std::to_string(word.weight) + '\n')
        value = (value ^ static_cast<unsigned char>(next)) * 0x100000001b3u;
    std::string digits;
    for (int shift = 60; shift >= 0; shift -= 4) digits += "0123456789abcdef"[value >> shift & 15];
    return digits;
  }

  Number weight_of(const Set& set) const {
    Number weight = 0;
    for (const auto word : set) weight += words[word].weight;
    return weight;
  }

  // The letters whose answer is not the same for every word.
  Bits splitting_letters(const Set& set) const {
    Bits in_some = 0, in_all = ~Bits(0);
    for (const auto word : set) in_some |= words[word].letters, in_all &= words[word].letters;
    for (const int letter : words[set[0]].each_letter)
      for (std::size_t index = 1; index < set.size() && has(in_all, letter); ++index)
        if (places[letter][set[index]] != places[letter][set[0]]) in_all ^= only(letter);
    return in_some & ~in_all;
  }

  Set without(const Set& set, int letter) const {
    Set missed(set.size());
    std::size_t size = 0;
    for (const auto word : set) missed[size] = word, size += !has(words[word].letters, letter);
    missed.resize(size);
    return missed;
  }
};

// ---- The rules ----------------------------------------------------------------------------------

// `position`, `guess` and `hits` each read a proof, and return a lower bound that they have
// checked. For misses the lives are always 1, and a miss takes none.
class Proof {
 public:
  Proof(const Statement& statement, const WordList& list, Input& input, Budget budget)
      : statement_(statement),
        counts_misses_(statement.objective == "misses"),
        budget_(std::move(budget)),
        game_(statement, list, budget_),
        input_(input) {}

  void check() {
    if (statement_.bound == 0) return;
    // The worst case is at least b misses if b lives lose a word.
    const bool is_worst_case = statement_.objective == "worst-case";
    const Number lives = counts_misses_ ? 1 : is_worst_case ? statement_.bound : statement_.lives;
    Set all(game_.words.size());
    for (std::size_t word = 0; word < all.size(); ++word) all[word] = std::uint32_t(word);
    const Text first = decoded(statement_.first);
    const Number proved = first.empty() ? position(all, lives)
                                        : guess(all, lives, int(game_.alphabet.find(first)), 0);
    require(proved >= (is_worst_case ? 1 : statement_.bound),
            "its proof does not reach the bound that it states");
  }

 private:
  // The splitting letters and the first word name a set exactly.
  struct Claim {
    Bits splitting;
    std::uint32_t first, lives;
    Number bound;
  };

  Number position(const Set& set, Number lives) {
    if (lives == 0) return game_.weight_of(set);
    if (Number(set.size()) <= lives || lives > kMostLetters) return 0;
    const Number head = input_.number();
    if (head == 0) return 0;
    require(head % 4 != 0, "a step is of no known kind");
    budget_.spend(set.size());
    const Claim claim = {game_.splitting_letters(set), set[0], std::uint32_t(lives), head / 8};
    if (head % 4 == 1) return recall(claim, head / 4);
    head % 4 == 2 ? partition(set, claim) : every_letter(set, claim);
    // A claim is kept only now that it is proved, so none can rest on itself.
    if (head & 4) budget_.take(sizeof(Claim) + 2), kept_.push_back(claim);
    return claim.bound;
  }

  Number recall(const Claim& wanted, Number back) const {
    require(back >= 1 && back <= Number(kept_.size()), "a step rests on a claim not yet proved");
    const Claim& claim = kept_[kept_.size() - std::size_t(back)];
    require(claim.first == wanted.first && claim.splitting == wanted.splitting &&
                claim.lives == wanted.lives,
            "a step rests on a claim about another position");
    return claim.bound;
  }

  // Being told a letter's answer for nothing cannot hurt.
  void partition(const Set& set, const Claim& claim) {
    const int letter = one_of(claim.splitting, input_.number());
    const Number miss = position(game_.without(set, letter), claim.lives);
    if (miss + hits(set, claim.lives, letter) < claim.bound)
      refuse(set, claim, "the groups come to less for the letter", letter);
  }

  // Some splitting letter is a best guess, so a bound holds if it does for each that could be.
  void every_letter(const Set& set, const Claim& claim) {
    Number held[kMostLetters] = {};  // The weight of the words that hold each letter.
    for (const auto number : set) {
      const Game::Word& word = game_.words[number];
      for (const int letter : word.each_letter) held[letter] += word.weight;
    }
    std::vector<int> letters;  // The splitting ones, commonest first.
    letters.reserve(game_.alphabet.size());
    for (int letter = 0; letter < int(game_.alphabet.size()); ++letter)
      if (has(claim.splitting, letter)) letters.push_back(letter);
    std::sort(letters.begin(), letters.end(), [&](int a, int b) { return held[a] > held[b]; });

    Number item = input_.number(), with_one_life_less = 0;
    if (item == 1) {
      require(!counts_misses_, "a step takes a life where there are none");
      with_one_life_less = position(set, claim.lives - 1);
      item = input_.number();
    }
    const Number weight = game_.weight_of(set);
    // The least that the words which lack a letter cost, if it is a best guess.
    const auto floor_of = [&](int letter) -> Number {
      const Number missed = weight - held[letter];
      const Number line = line_of_misses(missed, claim.lives, letter, letters, held);
      if (counts_misses_) return std::max(line, waiting(missed, held[letter]));
      return std::max(line, with_one_life_less - held[letter]);
    };

    Bits listed = 0;
    for (; item != 0; item = input_.number()) {
      const int letter = one_of(claim.splitting & ~listed, item - 2);
      listed |= only(letter);
      if (guess(set, claim.lives, letter, floor_of(letter)) < claim.bound)
        refuse(set, claim, "the groups come to less for the letter", letter);
    }
    for (const int letter : letters)
      if (!has(listed, letter) && floor_of(letter) < claim.bound &&
          !is_dominated(set, letter, listed))
        refuse(set, claim, "nothing rules out the letter", letter);
  }

  // Suppose that every guess misses. Each takes off that line at most the words that hold it.
  Number line_of_misses(Number left, Number lives, int guessed, const std::vector<int>& letters,
                        const Number* held) const {
    Number misses = 0;
    for (const int letter : letters) {
      if (left <= 0 || (!counts_misses_ && lives == 1)) break;
      if (letter != guessed) misses += left, left -= held[letter], --lives;
    }
    return counts_misses_ ? misses : std::max<Number>(left, 0);
  }

  // If fewer words than this took t more misses, the guess would do better to wait until then.
  static Number waiting(Number missed, Number held) {
    Number misses = 0;
    for (int t = 0; t < kMostLetters && missed > t * held; ++t) misses += missed - t * held;
    return misses;
  }

  // A letter is no better than another that is in every word which holds it.
  bool is_dominated(const Set& set, int letter, Bits others) const {
    for (const auto word : set)
      if (has(game_.words[word].letters, letter)) others &= game_.words[word].letters;
    return others != 0;
  }

  Number guess(const Set& set, Number lives, int letter, Number floor_of_miss) {
    budget_.spend(set.size());
    const Set missed = game_.without(set, letter);
    const Number miss = counts_misses_ ? game_.weight_of(missed) + position(missed, lives)
                                       : position(missed, lives - 1);
    return std::max(miss, floor_of_miss) + hits(set, lives, letter);
  }

  // The groups that hold the letter, in the order of its places.
  Number hits(const Set& set, Number lives, int letter) {
    std::vector<std::pair<Bits, std::uint32_t>> answers(set.size());
    std::size_t size = 0;
    for (const auto word : set) {
      answers[size] = {game_.places[letter][word], word};
      size += answers[size].first != 0;
    }
    answers.resize(size);
    std::sort(answers.begin(), answers.end());
    Number sum = 0;
    Set group;
    group.reserve(answers.size());
    for (std::size_t index = 0; index < answers.size(); ++index) {
      group.push_back(answers[index].second);
      if (index + 1 < answers.size() && answers[index + 1].first == answers[index].first) continue;
      sum += position(group, lives);
      group.clear();
    }
    return sum;
  }

  // So each step down uses up a letter or a life, and no proof is more than 128 deep.
  static int one_of(Bits letters, Number letter) {
    require(letter >= 0 && letter < kMostLetters && has(letters, int(letter)),
            "a step has a letter twice, or one that does not split its words");
    return int(letter);
  }

  void refuse(const Set& set, const Claim& claim, const char* fault, int letter) const {
    const std::string lives = counts_misses_ ? "" : ", lives " + std::to_string(claim.lives);
    throw Refusal("the claim of " + std::to_string(claim.bound) + " for " +
                  std::to_string(set.size()) + " words (first '" +
                  encoded(*game_.words[set[0]].text) + "'" + lives + ") does not follow: " + fault +
                  " '" + encoded(game_.alphabet.substr(std::size_t(letter), 1)) + "'");
  }

  const Statement& statement_;
  const bool counts_misses_;
  Budget budget_;  // A copy, as each proof gives back its memory.
  const Game game_;
  Input& input_;
  std::deque<Claim> kept_;
};

// Returns the statements if all of them hold. `words_for` gives the list to check each one on.
inline std::vector<Statement> check(
    Input input, const std::function<const WordList&(const Statement&)>& words_for, Budget budget) {
  for (const char next : std::string("reprieve-certificate "))
    if (input.is_at_end() || input.byte() != next) throw Unreadable("it is not a certificate");
  std::vector<Statement> statements;
  try {
    if (input.line() != "1") throw Unreadable("it is not of version 1, which this checker reads");
    for (std::string line; (line = input.line()) != "end";) {
      budget.take(Number(3 * sizeof(Statement) + line.size()));
      statements.emplace_back(line);
      Proof(statements.back(), words_for(statements.back()), input, budget).check();
    }
    require(input.is_at_end(), "the file goes on after its end");
    require(!statements.empty(), "it states nothing");
  } catch (const Refusal& fault) {
    throw Refusal("byte " + std::to_string(input.bytes_read()) + ": " + fault.what());
  }
  return statements;
}

}  // namespace certificate

#ifndef CERTIFICATE_NO_MAIN

static certificate::Input open_file(const std::string& name) {
  std::FILE* const opened = std::fopen(name.c_str(), "rb");
  if (!opened) throw certificate::Unreadable("cannot open " + name);
  const std::shared_ptr<std::FILE> file(opened, [](std::FILE* done) { std::fclose(done); });
  return certificate::Input([file, name](char* buffer, std::size_t size) -> std::size_t {
    size = std::fread(buffer, 1, size, file.get());
    if (std::ferror(file.get())) throw certificate::Unreadable("cannot read " + name);
    return size;
  });
}

int main(int count, char** arguments) {
  using namespace certificate;
  const char* const usage = "usage: check_certificate WORDS CERTIFICATE [SECONDS [MEBIBYTES]]";
  const auto limit = [&](int index, Number usual) -> Number {
    try {
      return index < count ? std::min<Number>(whole_number(arguments[index]), 1 << 30) : usual;
    } catch (const Refusal&) {
      throw Unreadable(usage);
    }
  };
  try {
    if (count < 3 || count > 5) throw Unreadable(usage);
    const Budget budget(limit(3, 3600) * 1000, limit(4, 2048) << 20, [] {});
    const WordList words = read_words(open_file(arguments[1]));
    const auto words_for = [&](const Statement&) -> const WordList& { return words; };
    for (const Statement& one : check(open_file(arguments[2]), words_for, budget)) {
      std::string game = one.objective + ", board " + one.board;
      if (!one.missed.empty()) game += ", missed " + one.missed;
      if (one.lives) game += ", lives left " + std::to_string(one.lives);
      if (!one.first.empty()) game += ", first guess " + one.first;
      game += ", words " + std::to_string(one.words);
      std::puts((game + ": no strategy costs less than " + std::to_string(one.bound)).c_str());
    }
    return 0;
  } catch (const Refusal& fault) {
    std::printf("refused at %s\n", fault.what());
    return 1;
  } catch (const Unreadable& fault) {
    std::fprintf(stderr, "%s\n", fault.what());
  } catch (const std::bad_alloc&) {
    std::fputs("the system ran out of memory\n", stderr);
  }
  return 2;
}

#endif
