// Two phones keep score of one game with the real ledger and courier, over a network that misbehaves by the seed.

export async function playOverBadNetwork({ seed, keys, matchId, hands, chanceOfSlip }) {
  const { Courier } = await import("/static/phone/courier.js");
  const { Ledger } = await import("/static/phone/ledger.js");
  const { Store } = await import("/static/phone/storage.js");

  let state = seed * 7919 + 1;
  function random() {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  }
  const pick = (list) => list[Math.floor(random() * list.length)];
  const takeAny = (list) => list.splice(Math.floor(random() * list.length), 1)[0];
  const inTheAir = [];
  let isBad = true;

  async function network(...request) {
    const fate = isBad ? pick(["fine", "fine", "fine", "lost", "late", "repeated", "reply lost", "sign-in"]) : "fine";
    if (fate === "late" || fate === "repeated") inTheAir.push(request);
    if (fate === "sign-in") return new Response("<h1>Guest Wi-Fi</h1>");
    const reply = fate === "lost" || fate === "late" ? null : await fetch(...request);
    if (!reply || fate === "reply lost") throw new TypeError("Failed to fetch");
    return reply;
  }

  const phones = [];
  for (const key of keys) {
    const authorization = `Team ${key}`;
    const day = await (await fetch("/api/v1/phone/", { headers: { Authorization: authorization } })).json();
    const phone = {
      reopen() {
        phone.ledger = new Ledger(new Store(key), day);
        phone.courier = new Courier(phone.ledger, authorization, network);
      },
      match: () => phone.ledger.day.matches.find(({ id }) => id === matchId),
      game: () => phone.ledger.game(phone.match(), 1),
      write: (written, options) => phone.ledger.write(phone.match(), 1, { hands: written }, options),
    };
    phone.reopen();
    phones.push(phone);
  }

  // Each keeper enters the next hand that the phone lacks. A slip gives it to the wrong side, and may be undone.
  const entered = [];
  function enterHand(phone) {
    const shown = phone.game().content.hands;
    let hand = hands[shown.length];
    if (!hand) return;
    if (random() < chanceOfSlip) {
      const slip = { ...hand, made: !hand.made };
      if (random() < 0.5) hand = slip;
      else {
        phone.write([...shown, slip]);
        phone.write(shown, { intent: "undo" });
      }
    }
    phone.write([...shown, hand]);
    entered.push([shown.length, hand]);
  }

  const actions = [
    enterHand,
    enterHand,
    (phone) => phone.courier.send(),
    (phone) => phone.courier.send(),
    (phone) => phone.courier.send(),
    (phone) => phone.courier.poll(),
    (phone) => phone.reopen(),
    () => inTheAir.length && fetch(...takeAny(inTheAir)),
  ];
  for (let step = 0; step < 48; step++) await pick(actions)(pick(phones));

  async function settle() {
    for (const phone of phones) await phone.courier.send();
    while (inTheAir.length) await fetch(...takeAny(inTheAir));
    for (const phone of phones) await phone.courier.poll();
    return phones.map((phone) => ({
      hands: phone.game().content.hands,
      seesDispute: Boolean(phone.game().conflict),
      unsent: phone.ledger.unsent.length,
      atDesk: phone.match().games[0]?.hands ?? [],
      status: phone.match().status,
    }));
  }

  isBad = false;
  const settled = await settle();
  const yielder = pick(phones);
  const { conflict, inForce, isChallenger } = yielder.game();
  if (conflict) yielder.write((isChallenger ? inForce : conflict).content.hands, { basedOn: inForce.sheet });
  return { entered, settled, afterGivingWay: await settle() };
}
