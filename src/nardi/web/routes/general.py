"""What does not depend on a position: the server itself, languages, games, and dice."""

from importlib.metadata import version
from typing import Annotated, Any, cast

from fastapi import APIRouter
from pydantic import Field
from typing_extensions import TypedDict

from nardi.engine.levels import LEVELS
from nardi.formats.dice_logs.files import read_throws
from nardi.formats.dice_logs.throws import Throws
from nardi.game.committed_dice import verify_proof
from nardi.game.rules.explain import explain
from nardi.i18n import Message, PluralForms, catalogue, languages, plurals
from nardi.web.config import NAME_LENGTH, ROLLOUT_GAMES, UPLOAD_BYTES, ZIP_BYTES
from nardi.web.http.auth import Language
from nardi.web.schemas.dice import DiceReportView, ProofCheckView
from nardi.web.schemas.games import VariantsView, variants_view
from nardi.web.schemas.moments import game_name
from nardi.web.schemas.requests import Body, RulesRequest
from nardi.web.services import Here, Server

router = APIRouter(tags=["general"])


class LimitsView(TypedDict):
    upload_bytes: int
    zip_bytes: int
    rollout_games: int
    name_length: int


class ServerView(TypedDict):
    version: str
    address: str
    local_only: bool
    languages: list[str]
    levels: list[str]
    limits: LimitsView


class CatalogueView(TypedDict):
    language: str
    messages: dict[str, str]
    plurals: dict[str, PluralForms]


class SectionView(TypedDict):
    title: str
    sentences: list[str]


class ExplanationView(TypedDict):
    id: str
    name: str
    sections: list[SectionView]
    toml: str


class ThrowsRequest(Body):
    text: str | None = Field(None, description="Throws as they would stand in a file.")
    throws: list[Annotated[int, Field(ge=1, le=6)]] = Field([], max_length=100_000)
    columns: str | None = Field(
        None, max_length=1000, description="Those of `text` that hold throws: `Red,White` or `2,3`."
    )
    sequential: bool | None = Field(
        None,
        description="Whether to use the test that stays valid however often one looks. "
        "By default it is used for `throws`, and for `text` that is a die's log.",
    )


@router.get("/server")
async def about_the_server(site: Here) -> ServerView:
    """The release, the address that links lead to, and the limits."""
    return {
        "version": version("nardi"),
        "address": site.address,
        "local_only": site.local_only,
        "languages": list(languages()),
        "levels": list(LEVELS),
        "limits": {
            "upload_bytes": UPLOAD_BYTES,
            "zip_bytes": ZIP_BYTES,
            "rollout_games": ROLLOUT_GAMES,
            "name_length": NAME_LENGTH,
        },
    }


@router.get("/catalogue")
def translations(language: Language) -> CatalogueView:
    """The pages' text, by its English, in the language of `?lang=` or of Accept-Language."""
    return {"language": language, "messages": catalogue(language), "plurals": plurals(language)}


@router.get("/variants")
def list_games(language: Language) -> VariantsView:
    """The games with their options and pictures, and the values that each option may take."""
    return variants_view(language)


@router.post("/rules")
def explain_a_game(request: RulesRequest, language: Language) -> ExplanationView:
    """The rules in words, and as a rule file."""
    rules = request.rules()
    sections: list[SectionView] = [
        {
            "title": section.title.translate(language),
            "sentences": [sentence.translate(language) for sentence in section.sentences],
        }
        for section in explain(rules)
    ]
    name = game_name(rules.name, language)
    return {"id": rules.id, "name": name, "sections": sections, "toml": rules.to_toml()}


@router.post("/dice/test")
async def test_dice(request: ThrowsRequest, server: Server, language: Language) -> DiceReportView:
    """Judge recorded throws of real dice, as `nardi dice test --json` does."""
    return await server.files.run(_judge, request, language)


@router.post("/dice/verify")
async def verify_dice(proof: dict[str, Any], server: Server, language: Language) -> ProofCheckView:
    """Check a finished table's `proof`. Whoever doubts this server should check it elsewhere."""
    return cast(ProofCheckView, (await server.files.run(verify_proof, proof)).to_dict(language))


def _judge(request: ThrowsRequest, language: str) -> DiceReportView:
    from nardi.analysis.dice.fairness import judge_throws

    if request.text is None:
        throws = Throws(tuple((face,) for face in request.throws))
    else:
        data, option = request.text.encode(errors="replace"), Message("the Columns field")
        throws = read_throws(data, "the text", request.columns, "utf-8", columns_option=option)
    grows = request.text is None or throws.is_log
    report = judge_throws(throws, grows if request.sequential is None else request.sequential)
    return cast(DiceReportView, report.to_dict(language))
