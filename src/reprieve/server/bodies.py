"""What the bodies of several requests have in common."""

from pydantic import BaseModel, ConfigDict, Field

from reprieve.game.goal import DEFAULT_LIVES, Goal
from reprieve.server import quotas
from reprieve.server.state import DEFAULT_LIST, State


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class Rules(Body):
    list: str = Field(DEFAULT_LIST, description="`default`, or the id of an uploaded list.")
    lives: int = Field(DEFAULT_LIVES, ge=1, le=quotas.MOST_LIVES)
    given: str = Field("", max_length=quotas.MOST_GIVEN, description="Letters that are free.")

    def goal(self, state: State, objective: str = "wins") -> Goal:
        return Goal(objective, self.lives).giving(self.given, state.words(self.list).spelling)
