"""What `simulate` and `duel` do with any player: one that is built in, a strategy, or a bot."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace

from reprieve.engine import Job
from reprieve.equilibria import MixedStrategy
from reprieve.play import log as game_log
from reprieve.play.bot_referee import BotReferee, Played
from reprieve.play.bots import Bot, FaultError, Function, Program
from reprieve.play.matches import PLAYERS, Match
from reprieve.play.scores import Games, Score, score
from reprieve.play.setters import Setter
from reprieve.strategy import Strategy
from reprieve.system.errors import ReprieveError, ReprieveWarning, argument, one_of, whole_number
from reprieve.system.files import AnyPath, replacing
from reprieve.system.odds import generator
from reprieve.words import Lengths, WordList
from reprieve.words.wordlist import choose_lengths

Player = str | Callable[..., object]


@dataclass(frozen=True)
class Simulation:
    job: Job
    player: Player = "optimal"
    saved: Strategy | MixedStrategy | None = None
    seed: int | None = None
    player_command: str | None = None
    guess_time: float | None = None

    def scores(
        self,
        lengths: Lengths = None,
        hidden: WordList | None = None,
        games: int | None = None,
        log: AnyPath | None = None,
        overwrite: bool = False,
        name: str | None = None,
    ) -> Iterator[Score]:
        """For each length in turn."""
        bot, words = self._bot(), self.job.words
        if log is not None:
            inputs = *words.origin.files, *(hidden or words).origin.files
            inputs += tuple(bot.files() if bot else ())
            game_log.KIND.require_replaceable(log, overwrite, inputs)
        if games is not None:
            hidden, lengths = self._sample(hidden or words, lengths, games), None
        if not bot:
            match = self._match(self.player)
            played = match.against_all(lengths, hidden, keeps_guesses=log is not None)
            name = name or ("strategy" if self.saved else str(self.player))
            return map(score, played if log is None else self._logged(played, log, name))
        chosen = choose_lengths((hidden or words).lengths, lengths, "the list")
        return self._scores_of(bot, self._referee(bot), chosen, hidden, log, name or bot.name)

    def against(self, setter: Setter) -> None:
        if not (bot := self._bot()):
            self._match(self.player).against(setter)
            return
        with closing(bot):
            try:
                self._referee(bot).against(setter)
            except FaultError as error:
                warnings.warn(f"the player lost, as it {error}", ReprieveWarning, stacklevel=3)

    def _match(self, player: Player) -> Match:
        return Match(self.job, one_of("the player", player, PLAYERS), self.saved, self.seed)

    def _referee(self, bot: Bot) -> BotReferee:
        return BotReferee(bot, self.job.goal, self.job.words, self.guess_time)

    def _bot(self) -> Bot | None:
        bot: Bot | None = Function(self.player) if callable(self.player) else None
        if self.player_command is not None:
            if self.player != "optimal":
                names = f"{argument('player')} or {argument('player_command')}"
                raise ReprieveError(f"give {names}, not both")
            bot = Program(self.player_command)
        if bot and self.saved:
            raise ReprieveError("a strategy is its own player, and cannot be played by a bot")
        if self.guess_time is not None and not bot:
            raise ReprieveError(f"{argument('guess_time')} is for a player of your own")
        return bot

    def _sample(self, words: WordList, lengths: Lengths, games: int) -> WordList:
        wanted = self.saved.lengths if self.saved else lengths
        chosen = choose_lengths(words.lengths, wanted, "the list")
        pool = [word for length in chosen for word in words.weighted(length)]
        size = min(whole_number("games", games, 1), len(pool))
        return words.only(generator(self.seed, "sample").sample(pool, size))

    def _row_of(self, game: Played, name: str) -> bytes:
        digest = self.saved.list_sha256 if self.saved else self.job.words.sha256
        return game_log.row_of(game, name, self.job.goal, digest)

    def _logged(self, played: Iterator[Games], log: AnyPath, name: str) -> Iterator[Games]:
        with replacing(log) as file:
            for games in played:
                for word, guesses in sorted(games.guesses):
                    file.write(self._row_of(Played(word, guesses, None), name))
                yield games

    def _scores_of(
        self,
        bot: Bot,
        referee: BotReferee,
        lengths: list[int],
        hidden: WordList | None,
        log: AnyPath | None,
        name: str,
    ) -> Iterator[Score]:
        words, done = hidden or self.job.words, 0
        total = sum(len(words.weighted(length)) for length in lengths)

        def on_game(game: Played) -> None:
            nonlocal done
            done += 1
            self.job.report(len(game.word), stage="play", done=done, total=total)
            if file:
                file.write(self._row_of(game, name))

        with ExitStack() as stack:
            file = None if log is None else stack.enter_context(replacing(log))
            stack.enter_context(closing(bot)).start()
            # These come first, so that a slow bot takes none of the search's time.
            optimal, greedy = (
                list(map(score, self._match(player).against_all(lengths, hidden)))
                for player in ("optimal", "greedy")
            )
            for best, plain in zip(optimal, greedy, strict=True):
                secrets = list(words.weighted(best.length))
                # In alphabetical order each secret would give the next away.
                generator(self.seed or 0, "order").shuffle(secrets)
                own = score(referee.against_all(secrets, words, on_game))
                yield replace(own, optimal=best, greedy=plain)
