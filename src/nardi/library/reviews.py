"""Analyses of library matches. Those not yet made are a queue that any server process works on."""

import json
import secrets
import zlib
from dataclasses import dataclass, replace
from typing import Any

import sqlalchemy as sa

from nardi.analysis.reports.html_report import html_report
from nardi.analysis.review import MatchReview
from nardi.game.match import Match
from nardi.i18n import Message
from nardi.library import practice
from nardi.library.decisions import rows
from nardi.library.errors import NotInLibraryError
from nardi.library.matches import find as find_match
from nardi.library.notices import notices_of
from nardi.library.stored_analysis import StoredAnalysis, StoredMessage
from nardi.storage.schema import Row, matches, reviews, wall_time

DEFAULT_LEVEL = "master"
LEASE = 15_000
"""Milliseconds for which a job stays with a process that has stopped reporting on it."""

_MOST_ATTEMPTS = 3
_UNFINISHED = ("queued", "running")
_OUTLINE = [column for column in reviews.c if column.name not in ("analysis", "page")]


@dataclass(frozen=True)
class Job:
    id: str
    owner: str
    level: str
    record: str
    verdicts: list[dict[str, Any]]
    """Those that rollouts gave before the match was corrected. They wait in the job's outline."""


@dataclass(frozen=True)
class Analysis:
    """A finished review, made ready for the database by the process that made it."""

    level: str
    engine: str
    outline: dict[str, list[float | None]]
    """Each player's PR, decisions and loss, for lists that do not open the analysis."""
    cards: list[practice.Card]
    rows: rows.Rows
    text: str
    page: bytes | None
    """The HTML report, compressed. The first release left it out of its exports."""

    @classmethod
    def of(cls, match: Match, review: MatchReview) -> "Analysis":
        notices = list(notices_of(match))
        stored = {"notices": [StoredMessage.of(notice).model_dump() for notice in notices]}
        text = json.dumps(review.to_dict() | stored, separators=(",", ":"))
        return cls.from_json(text, html_report(replace(review, notes=tuple(map(str, notices)))))

    @classmethod
    def from_json(cls, text: str, page: str | None) -> "Analysis":
        """Raises pydantic's ValidationError if the text is not a stored analysis."""
        return cls.from_stored(read_analysis(text), text, page)

    @classmethod
    def from_stored(cls, stored: StoredAnalysis, text: str, page: str | None) -> "Analysis":
        """`stored` is what `read_analysis` makes of `text`."""
        outline = {
            key: [getattr(player, key) for player in stored.players]
            for key in ("pr", "decisions", "loss")
        }
        compressed = None if page is None else zlib.compress(page.encode())
        derived = practice.cards_of(stored), rows.Rows.of(stored)
        return cls(stored.level, stored.engine, outline, *derived, text, compressed)


def read_analysis(text: str) -> StoredAnalysis:
    return StoredAnalysis.model_validate_json(text)


def request(
    connection: sa.Connection, match_id: str, level: str, engine: str | None = None
) -> None:
    """Make a level the match's current one. What this version of the engine has done is reused."""
    same_level = (reviews.c.match_id == match_id) & (reviews.c.level == level)
    is_up_to_date = (reviews.c.status == "done") & (reviews.c.engine == engine)
    is_usable = reviews.c.status.in_(_UNFINISHED) | (is_up_to_date & reviews.c.page.is_not(None))
    usable = reviews.select().where(same_level, is_usable).order_by(reviews.c.asked.desc())
    known = connection.execute(usable).first()
    analysis = known and known.analysis and Analysis.from_json(known.analysis, None)
    if known is None or (analysis and not analysis.rows.has_ideas):
        connection.execute(reviews.delete().where(same_level, reviews.c.status == "failed"))
        _insert(connection, match_id, level)
        return
    _update(connection, known.id, asked=wall_time())
    if analysis:
        _adopt(connection, match_id, analysis)


def start_over(connection: sa.Connection, match_id: str, level: str | None) -> None:
    """Drop the analyses of a match that has changed, and queue one; by default at their level.

    The verdicts of rollouts are handed on to the new one.
    """
    last = current(connection, match_id)
    connection.execute(reviews.delete().filter_by(match_id=match_id))
    rows.remove(connection, match_id)
    review_id = _insert(connection, match_id, level or (last.level if last else DEFAULT_LEVEL))
    if last and (verdicts := _rolled_out(last)):
        _update(connection, review_id, outline={"verdicts": verdicts})


def waiting_owners(connection: sa.Connection) -> list[str]:
    """The owners of the libraries that have a job to claim."""
    query = sa.select(matches.c.owner).join(reviews).where(_is_unclaimed()).distinct()
    return list(connection.scalars(query))


def claim(connection: sa.Connection, owner: str) -> Job | None:
    """A library's newest job comes first, since its owner is likely to be looking at it."""
    query = sa.select(reviews.c.id).join(matches).where(matches.c.owner == owner, _is_unclaimed())
    query = query.order_by(reviews.c.asked.desc()).limit(1)
    review_id = connection.scalar(query.with_for_update(skip_locked=True, of=reviews))
    if review_id is None:
        return None
    _update(connection, review_id, status="running", leased_until=wall_time() + LEASE, progress=0)
    columns = matches.c.owner, reviews.c.level, matches.c.record, reviews.c.outline
    job = sa.select(*columns).join_from(reviews, matches).where(reviews.c.id == review_id)
    row = connection.execute(job).one()
    return Job(review_id, row.owner, row.level, row.record, row.outline.get("verdicts", []))


def renew_leases(connection: sa.Connection, progress: dict[str, float]) -> list[str]:
    """Record the progress of jobs, by id. Returns the ids of those that are no longer wanted."""
    until = wall_time() + LEASE
    return [
        review_id
        for review_id, done in sorted(progress.items())
        if not _update_running(connection, review_id, progress=done, leased_until=until)
    ]


def release(connection: sa.Connection, job: Job) -> None:
    _update_running(connection, job.id, status="queued", progress=0, leased_until=0)


def retry(connection: sa.Connection, job: Job, cause: str) -> None:
    """Queue a job again after its worker died, but only a few times: it may be the cause."""
    outline = connection.scalar(sa.select(reviews.c.outline).filter_by(id=job.id)) or {}
    if (attempts := outline.get("attempts", 0) + 1) < _MOST_ATTEMPTS:
        _update(connection, job.id, outline=outline | {"attempts": attempts})
        release(connection, job)
    else:
        fail(connection, job, cause)


def fail(connection: sa.Connection, job: Job, cause: str) -> None:
    _update(connection, job.id, status="failed", outline={"error": cause})


def finish(connection: sa.Connection, review_id: str, analysis: Analysis) -> None:
    if _fill(connection, review_id, analysis):
        own = sa.select(reviews.c.match_id).filter_by(id=review_id)
        match_id = connection.execute(own).scalar_one()
        # Another level may have been asked for, and finished, while this one ran.
        if (
            connection.scalar(_newest_finished(match_id).with_only_columns(reviews.c.id))
            == review_id
        ):
            _adopt(connection, match_id, analysis)


def amend(connection: sa.Connection, review: Row, analysis: Analysis) -> bool:
    """Replace a finished review's analysis. False if it has changed since `review` was read."""
    stored = sa.select(reviews.c.analysis).filter_by(id=review.id).with_for_update()
    if is_unchanged := bool(connection.scalar(stored) == review.analysis):
        finish(connection, review.id, analysis)
    return is_unchanged


def store(connection: sa.Connection, match_id: str, analysis: Analysis) -> None:
    """Store an analysis that was made elsewhere, in place of any like it."""
    alike = {"match_id": match_id, "level": analysis.level, "engine": analysis.engine}
    connection.execute(reviews.delete().filter_by(**alike))
    finish(connection, _insert(connection, match_id, analysis.level), analysis)


def store_missing(connection: sa.Connection, match_id: str, analyses: list[Analysis]) -> None:
    """Store those of these that the match lacks. The last becomes current if it had none."""
    own = reviews.c.match_id == match_id
    made = sa.select(reviews.c.level, reviews.c.engine).where(own, reviews.c.status == "done")
    known = {tuple(row) for row in connection.execute(made)}
    if not known:
        connection.execute(reviews.delete().where(own))
    earliest = sa.select(sa.func.min(reviews.c.asked)).where(own)
    first_asked = connection.scalar(earliest) or wall_time()
    for age, analysis in enumerate(reversed(analyses), 1):
        if (analysis.level, analysis.engine) not in known:
            review_id = _insert(connection, match_id, analysis.level)
            _update(connection, review_id, asked=first_asked - age)
            _fill(connection, review_id, analysis)
    if not known:
        _adopt(connection, match_id, analyses[-1])


def current(connection: sa.Connection, match_id: str) -> Row | None:
    newest = reviews.select().filter_by(match_id=match_id).order_by(reviews.c.asked.desc())
    return connection.execute(newest.limit(1)).first()


def analysed(connection: sa.Connection, owner: str, match_id: str) -> Row:
    """The current review. Raises NotInLibraryError unless it is finished and the owner's."""
    review = current(connection, find_match(connection, owner, match_id).id)
    if review is None or review.status != "done":
        raise NotInLibraryError(Message("This match has not been analysed yet."))
    return review


def newest_finished(connection: sa.Connection, match_id: str) -> Row | None:
    """The review that practice and search go by: the current one, once that is finished."""
    return connection.execute(_newest_finished(match_id)).first()


def outlines(connection: sa.Connection, owner: str) -> dict[str, Row]:
    """The current review of each match in a library, without the analysis itself."""
    query = sa.select(*_OUTLINE).join(matches).where(matches.c.owner == owner)
    return {row.match_id: row for row in connection.execute(query.order_by(reviews.c.asked))}


def finished(connection: sa.Connection, match_id: str) -> list[Row]:
    """In the order in which they were last asked for."""
    query = reviews.select().filter_by(match_id=match_id, status="done")
    return list(connection.execute(query.order_by(reviews.c.asked)))


def _newest_finished(match_id: str) -> sa.Select[Any]:
    own = reviews.select().filter_by(match_id=match_id).where(reviews.c.analysis.is_not(None))
    return own.order_by(reviews.c.asked.desc()).limit(1)


def _rolled_out(review: Row) -> list[dict[str, Any]]:
    """The stored decisions that a rollout has judged, or those that a job has yet to take over."""
    if review.analysis is None:
        return list(review.outline.get("verdicts", ()))
    games = json.loads(review.analysis)["games"]
    return [move for game in games for move in game["decisions"] if move.get("games")]


def _adopt(connection: sa.Connection, match_id: str, analysis: Analysis) -> None:
    rows.replace(connection, match_id, analysis.rows)
    practice.replace_cards(connection, match_id, analysis.cards)


def _insert(connection: sa.Connection, match_id: str, level: str) -> str:
    review_id = secrets.token_hex(8)
    waiting = {"status": "queued", "asked": wall_time(), "leased_until": 0, "progress": 0}
    row = {"id": review_id, "match_id": match_id, "level": level, "outline": {}, **waiting}
    connection.execute(reviews.insert().values(row))
    return review_id


def _fill(connection: sa.Connection, review_id: str, analysis: Analysis) -> bool:
    done = {"status": "done", "progress": 1, "outline": analysis.outline}
    made = {"engine": analysis.engine, "analysis": analysis.text, "page": analysis.page}
    return _update(connection, review_id, **done, **made)


def _is_unclaimed() -> sa.ColumnElement[bool]:
    return reviews.c.status.in_(_UNFINISHED) & (reviews.c.leased_until < wall_time())


def _update_running(connection: sa.Connection, review_id: str, **values: Any) -> bool:
    running = reviews.update().filter_by(id=review_id, status="running")
    return connection.execute(running.values(values)).rowcount > 0


def _update(connection: sa.Connection, review_id: str, **values: Any) -> bool:
    return connection.execute(reviews.update().filter_by(id=review_id).values(values)).rowcount > 0
