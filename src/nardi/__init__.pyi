# The public API. `__init__.py` reads this list, and imports each name on first use.

from .analysis.review import (
    GameReview as GameReview,
    MatchReview as MatchReview,
    MoveReview as MoveReview,
    review_match as review_match,
)
from .analysis.review.decisions import (
    Choice as Choice,
    DecisionReview as DecisionReview,
    Label as Label,
)
from .analysis.review.phases import Phase as Phase
from .analysis.review.ratings import PlayerReview as PlayerReview, Rating as Rating
from .analysis.study.book import (
    BookPlay as BookPlay,
    OpeningBook as OpeningBook,
    opening_book as opening_book,
)
from .analysis.study.cube import (
    CubeStudy as CubeStudy,
    cube_by_score as cube_by_score,
    study_cube as study_cube,
)
from .analysis.study.doubling_window import (
    DoublingWindow as DoublingWindow,
    GammonValues as GammonValues,
    TakePoint as TakePoint,
)
from .analysis.study.match_equities import match_equity_table as match_equity_table
from .analysis.study.race import RaceCounts as RaceCounts, count_race as count_race
from .analysis.study.rolls import RankedRoll as RankedRoll, rank_rolls as rank_rolls
from .analysis.tutor.explanation import Idea as Idea, KeyReply as KeyReply
from .drawing import board_png as board_png, board_svg as board_svg, board_text as board_text
from .engine.advice import (
    Chances as Chances,
    CubeAdvice as CubeAdvice,
    Evaluation as Evaluation,
    RankedDouble as RankedDouble,
    RankedPlay as RankedPlay,
)
from .engine.engine import Engine as Engine
from .engine.rollout import (
    RolledCube as RolledCube,
    RolledPlay as RolledPlay,
    Rollout as Rollout,
    rollout_cube as rollout_cube,
    rollout_plays as rollout_plays,
)
from .engine.search.batches import Evaluations as Evaluations
from .errors import (
    AmbiguousPlayError as AmbiguousPlayError,
    DiceError as DiceError,
    FileError as FileError,
    IllegalActionError as IllegalActionError,
    IllegalPlayError as IllegalPlayError,
    NardiError as NardiError,
    NotationError as NotationError,
    PositionError as PositionError,
    RulesError as RulesError,
)
from .formats.ids.gnubg_id import gnubg_id as gnubg_id
from .formats.ids.nardi_id import nardi_id as nardi_id
from .formats.ids.ogid import ogid as ogid
from .formats.ids.reading import read_moment as read_moment
from .formats.ids.xgid import xgid as xgid
from .formats.matches import (
    read_match as read_match,
    read_matches as read_matches,
    write_match as write_match,
)
from .game.batch import GameBatch as GameBatch
from .game.dice import Dice as Dice, ScriptedDice as ScriptedDice, SeededDice as SeededDice
from .game.game import Game as Game
from .game.match import Match as Match
from .game.moves.play import Play as Play, Step as Step
from .game.position import Position as Position
from .game.rules.explain import explain as explain
from .game.rules.files import load_rules as load_rules, variant_ids as variant_ids
from .game.rules.options import Rules as Rules
from .game.scoring.cube import Cube as Cube
from .game.scoring.result import Ending as Ending, Result as Result
from .game.state.actions import (
    Accept as Accept,
    Beaver as Beaver,
    Decline as Decline,
    Double as Double,
    Forfeit as Forfeit,
    IllegalPlay as IllegalPlay,
    NameDouble as NameDouble,
    Pass as Pass,
    Resign as Resign,
    Roll as Roll,
    Take as Take,
)
from .game.state.moment import Action as Action, Moment as Moment, SetUp as SetUp
from .game.turn.due import Decision as Decision, Due as Due, Why as Why
from .i18n import Message as Message
from .interop.environment import make_env as make_env

__version__: str
