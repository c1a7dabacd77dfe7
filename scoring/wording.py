"""Hands and house rules read back in the players' own words."""

from scoring.credits import Credits
from scoring.hands import Contract, Hand, Offence, Passed, Penalty, Trump
from scoring.ranking import UNRATED, Figure
from scoring.rules import AllPass, BigSet, BothOut, NelloDoubles, Rules, Special
from scoring.sides import BySide

OFFENCES = {
    Offence.RENEGE: "reneged",
    Offence.TABLE_TALK: "talked across the table",
    Offence.OUT_OF_TURN: "played out of turn",
}
NELLO_DOUBLES = {NelloDoubles.OWN_SUIT: "a suit of their own", NelloDoubles.HIGH: "high", NelloDoubles.LOW: "low"}
TIEBREAK_NAMES = {
    "wins": "wins",
    "for": "most {unit} for",
    "against": "fewest {unit} against",
    "difference": "{unit} for less {unit} against",
    "head_to_head": "head to head",
    "opponents_wins": "opponents’ wins",
    "win_rate": "share of matches won",
    "for_a_game": "most {unit} for, per game",
    "against_a_game": "fewest {unit} against, per game",
    "opponents_win_rate": "opponents’ share of matches won",
    "ruling": "the director’s ruling",
    "lot": "lots",
}
TIEBREAK_REASONS = {
    "wins": "more wins, {ours} to {theirs}",
    "for": "more {unit} for, {ours} to {theirs}",
    "against": "fewer {unit} against, {ours} to {theirs}",
    "difference": "a better difference, {ours:+} to {theirs:+}",
    "head_to_head": "more wins among the tied teams, {ours} to {theirs}",
    "opponents_wins": "stronger opponents, with {ours} wins to {theirs}",
    "win_rate": "a greater share of matches won, {ours:.0%} to {theirs:.0%}",
    "for_a_game": "more {unit} for per game, {ours} to {theirs}",
    "against_a_game": "fewer {unit} against per game, {ours} to {theirs}",
    "opponents_win_rate": "stronger opponents, who won {ours:.1%} to {theirs:.1%}",
    "ruling": "the director’s ruling",
    "lot": "the drawing of lots",
    "cut": "their order at the cut",
}


def describe_hand(hand: Hand, names: BySide[str]) -> str:
    match hand:
        case Passed():
            return "All four passed"
        case Penalty(amount=int(amount)):
            return f"{names[hand.against]} were penalised {amount}" + (f": {hand.reason}" if hand.reason else "")
        case Penalty():
            return f"{names[hand.against]} {OFFENCES[hand.offence]}" + (f" on a bid of {hand.bid}" if hand.bid else "")
        case Contract():
            words = f"{names[hand.bidders]} bid {hand.bid}" + (f" {hand.special}" if hand.special else "")
            if hand.trump:
                words += ", follow-me" if hand.trump is Trump.FOLLOW_ME else f" in {hand.trump}"
            if hand.took is not None:
                words += f", took {hand.took}"
            return f"{words}: {'made' if hand.made else 'set'}"


def describe_game(rules: Rules) -> str:
    margin = f", win by {rules.win_by}" if rules.by_marks and rules.win_by > 1 else ""
    return f"Game is {rules.target} {rules.scoring}{margin}"


def describe_rules(rules: Rules) -> list[str]:
    sentences = [f"{describe_game(rules)}."]
    if rules.all_pass is AllPass.FORCED:
        sentences.append("If three players pass, the shaker must bid at least 30.")
    else:
        sentences.append("If all four players pass, nobody scores and the shake moves on.")
    specials = [
        _describe_special(special, least, rules) for special in Special if (least := rules.least_marks(special))
    ]
    sentences += specials or ["Straight 42: no nello, splash, plunge or sevens."]
    if rules.by_marks:
        return [*sentences, "A renege, table talk or a play out of turn gives the other side the marks that were bid."]
    taken = " plus what they took" if rules.big_set is BigSet.BID_PLUS_TAKEN else " and no more"
    winners = "the bidders win" if rules.both_out is BothOut.BIDDER else "the higher total wins"
    return [
        *sentences,
        f"When a bid of 42 or more is set, the defenders score the bid{taken}.",
        f"If both sides reach {rules.target} on one hand, {winners}.",
        "A renege, table talk or a play out of turn gives the other side the bid, and at least 42.",
    ]


def _describe_special(special: Special, least: int, rules: Rules) -> str:
    words = f"{special.capitalize()} may be bid for {least} mark{'' if least == 1 else 's'} or more"
    if special is Special.NELLO:
        words += ", by a stuck shaker only" if rules.nello_stuck_only else ""
        words += f"; doubles are {NELLO_DOUBLES[rules.nello_doubles]}"
    return f"{words}."


def describe_time_called(rules: Rules) -> str:
    level = "a level game is neither won nor lost" if rules.level_games else "level teams play one more"
    return f"When time is called, finish the hand: the leader wins, and {level}."


def describe_credits(credits: Credits, rules: Rules) -> str:
    bye, (won, lost) = credits.for_bye(rules), credits.for_forfeit(rules)
    words = f"A bye counts as a win by {bye.scored}–{bye.conceded}" if bye else "A bye counts for nothing"
    cap = f" No game counts for more than {rules.target} {rules.scoring}." if credits.capped else ""
    return f"{words}. A forfeit counts as a win by {won}–{lost}.{cap}"


def name_tiebreak(name: str, rules: Rules) -> str:
    return TIEBREAK_NAMES[name].format(unit=rules.scoring)


def explain_tiebreak(name: str, figures: tuple[Figure, Figure], rules: Rules) -> str:
    """Why one team is above the next, as in “more marks for, 33 to 31”."""
    if UNRATED in figures:
        return "having played"
    signed = (-figure if name.startswith("against") else figure for figure in figures)
    places = 3 if name.endswith("rate") else 2
    ours, theirs = (int(figure) if figure.denominator == 1 else round(float(figure), places) for figure in signed)
    return TIEBREAK_REASONS[name].format(unit=rules.scoring, ours=ours, theirs=theirs)
