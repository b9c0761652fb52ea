"""What the routes' requests and answers have in common."""

from typing import Annotated, Any, TypeVar

from django.db.models import Model, QuerySet
from ninja.params.functions import Query
from pydantic import BaseModel, ConfigDict, Field

M = TypeVar("M", bound=Model)

PAGE_SIZE = 50
NO_NUL = r"^[^\x00]*$"

Text = Annotated[str, Field(min_length=1, max_length=2000, pattern=NO_NUL)]
Command = Annotated[
    str,
    Field(
        min_length=1,
        max_length=200,
        pattern=NO_NUL,
        description="An id of your choosing. A request that repeats it changes nothing.",
    ),
]
Page = Annotated[int, Query(1, ge=1, le=1_000_000, description=f"Each has up to {PAGE_SIZE}.")]


class Request(BaseModel):
    """A misspelt field is refused, and so is a number in quotes."""

    model_config = ConfigDict(extra="forbid", strict=True)


class Error(BaseModel):
    error: str
    message: str


def answers(shape: Any, *statuses: int) -> dict[Any, Any]:
    """A route's `response`: this shape, or a refusal."""
    refusals = frozenset({400, 401, 403, 404, 409, 413, 422, 429, 503})
    return {frozenset(statuses or [200]): shape, refusals: Error}


def page_of(rows: QuerySet[M], page: int) -> tuple[list[M], int | None]:
    """The rows of a page, and the number of the next if there is one."""
    found = list(rows[(page - 1) * PAGE_SIZE : page * PAGE_SIZE + 1])
    return found[:PAGE_SIZE], page + 1 if len(found) > PAGE_SIZE else None
