// A team's first screen: where to sit next, how it stands, and the rest of its day.

import { button, h } from "./dom.js";
import { hasTeams, isCalled, isOver, placeOf, seriesOf } from "./event-table.js";
import { other } from "./scoring.js";
import { dash } from "./wording.js";

export function dayScreen(ledger, open, { notices, footer }) {
  const { event, team, standing, matches } = ledger.day;
  const toPlay = matches.filter((match) => !isOver(match) && !match.score_owed && !seriesOf(ledger, match).isDecided);
  const called = toPlay.filter(isCalled);
  const next = called.find((match) => seriesOf(ledger, match).isBegun) ?? called[0] ?? toPlay[0];
  // Rounds that were planned, and that the day never reached, are nobody's matches.
  const rest = matches.filter(
    (match) => match !== next && (match.status !== "void" || match.called_at || match.due_on),
  );
  const before = matches[(next ? matches.indexOf(next) : matches.length) - 1];
  const isSittingOut = before?.status === "bye" && !called.length && event.status === "playing";
  const nodes = h(
    ".page",
    { key: "day" },
    h(
      "header",
      h("p", event.name, practiceTag(event)),
      h("h1", { tabindex: -1 }, team ? `${team.number} · ${team.name}` : "Score sheet"),
    ),
    notices,
    isSittingOut && h("p.notice", h("b", `${before.name}: `), "you have a bye, so you sit this one out."),
    next ? nextMatch(ledger, next, open) : h("p.card", nothingNext(ledger.day)),
    team && next?.due_on && h("a.button", { href: "league/" }, "Dates, opponents and reminders"),
    ledger.day.next_up && h("p.soft", ledger.day.next_up),
    standing && h("p.standing", record(standing), standing.summary),
    standing?.needs && h("p.card.needs", h("b", standing.needs), " ", h("small", standing.chance)),
    standing &&
      event.standings_page &&
      h("a.button", { href: event.standings_page }, event.status === "finished" ? "See who won" : "Standings"),
    team &&
      rest.length > 0 && [
        h("h2", next ? "Your other matches" : "Your matches"),
        h(
          "ul.hands",
          rest.map((match) => h("li", otherMatch(ledger, match, open))),
        ),
      ],
    footer,
  );
  return { key: `day/${next?.id}`, nodes: [nodes] };
}

export const practiceTag = (event) => event.practice && [" ", h("b.tag", "Practice")];

const record = ({ wins, losses }) => wins + losses > 0 && h("b", `Won ${wins}, lost ${losses}. `);

function nothingNext({ event, team, matches }) {
  if (!team) return "This match is not being played. Ask at the desk.";
  if (event.status === "finished") return "The tournament is over. Thanks for playing.";
  if (!matches.length) return "You are entered. Your table will show here once the draw is made.";
  return "No match for you just now. If another is drawn, it will show here.";
}

const opponents = (match) =>
  match.side ? `against ${match[other(match.side)].name}` : `${match.a.name} against ${match.b.name}`;

/** Where partners change from round to round. */
function withPartner(ledger, match) {
  const own = match[match.side];
  return own?.entries.length > 1 && `with ${own.players[1 - own.entries.indexOf(ledger.day.team.number)]}`;
}

function nextMatch(ledger, match, open) {
  const { score, number, winner, isBegun } = seriesOf(ledger, match);
  const partner = withPartner(ledger, match);
  const isLive = isCalled(match) || isBegun || number > 1;
  let label = isLive ? "Keep score" : "Playing now? Keep score";
  if (isBegun) label = `${winner ? "Check the score of" : "Carry on from"} ${dash(score, match.side)}`;
  return h(
    "section.card.next",
    { class: isLive && "live" },
    h("h2", h("span", match.name), match.table && [h("span.unseen", " · "), h("span.table", `Table ${match.table}`)]),
    partner && h("p", h("b", partner)),
    h("p", h("b", opponents(match)), match.best_of > 1 && `, best of ${match.best_of}`),
    match.due_on && h("p", due(match.due_on)),
    !isLive && h("p.soft", "Not called yet. This page keeps itself up to date."),
    hasTeams(match) && button(label, () => open(match), { class: isLive ? "primary big" : null }),
  );
}

function due(day) {
  const end = new Date(`${day}T23:59`);
  return `${end < Date.now() ? "Overdue since" : "Play by"} ${end.toLocaleDateString("en-US", { weekday: "short", month: "short", day: "numeric" })}`;
}

function otherMatch(ledger, match, open) {
  const { won, score, winner, isDecided } = seriesOf(ledger, match);
  let outcome = "";
  if (isDecided && match.status !== "void") {
    outcome = `${winner === match.side ? "Won" : winner ? "Lost" : "Level"} ${dash(match.best_of > 1 ? won : score, match.side)}`;
  } else if (isOver(match)) {
    outcome = match.winner === match.side ? "Bye" : "Not played";
  } else if (match.status !== "waiting") {
    outcome = match.score_owed ? "Score owed" : "Keep score";
  }
  const who = [withPartner(ledger, match), opponents(match)].filter(Boolean).join(", ");
  const cells = [
    h("span", h("b", placeOf(match)), (hasTeams(match) || !isOver(match)) && h("small", ` ${who} `)),
    h("b", outcome),
  ];
  return canOpen(match) ? button(cells, () => open(match), { class: "hand" }) : h(".hand", cells);
}

export const canOpen = (match) => match.games.length > 0 || (hasTeams(match) && !isOver(match));
