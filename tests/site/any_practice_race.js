// Runs on the Play page. Shows and tells random races under random rulings, and returns what went wrong and what was met.
/* global chance, entryList, games, gameWords, raceCode, rules, voice, Arena */
(races) => {
  const [faults, met] = [[], new Set()];

  function randomRace(seed) {
    const draw = chance.draws(seed);
    const id = ["800m", "100m", "1500m"][seed % 3];
    const answers = Object.entries(gameWords[rules.game({ game: id }).slug].rulings);
    const rulings = Object.fromEntries(answers.map(([name, values]) => [name, chance.pick(draw, Object.keys(values))]));
    const game = rules.game({ game: id, rulings });
    const turns = [];
    for (let race = game.start(8); game.toMove(race).length; race = game.resolve(race, turns.at(-1)).race) {
      const orders = game.toMove(race).map((lane) => [lane, chance.pick(draw, game.legalOrders(race, lane))]);
      turns.push(Object.fromEntries(orders.filter(() => draw(20))));
    }
    return {
      game: id,
      rulings,
      level: "npc",
      seed,
      people: { [1 + draw(8)]: "Zoë & =Co" },
      turns,
      given: {},
      beat: null,
    };
  }

  function offer(game, view, lane, telling) {
    const picker = games.part(game.slug, "picker")({ game, view, lane });
    const legal = game.possibleOrders(view, lane);
    // A Refresh is legal with and without a named card, and the picker gives the one that the rulings call for.
    return legal
      .filter((_, at) => legal.length < 50 || at % 97 === 0)
      .flatMap((order) => {
        picker.set(order);
        const { order: read, label, about } = picker.read();
        const same =
          read === order || (order.includes("Refresh") && (order.startsWith(read) || read.startsWith(order)));
        if (!same || !legal.includes(read)) faults.push(`${order} is picked as ${read}`);
        return [label, about, telling.preview(game, view, read).text];
      });
  }

  for (let seed = 0; seed < races; seed++) {
    const race = randomRace(seed);
    if (JSON.stringify(raceCode.read(raceCode.write(race))) !== JSON.stringify(race)) faults.push(`link ${seed}`);
    const cast = entryList.castOf(race, { watching: seed % 5 === 0 });
    const { telling, draw } = new Arena(document.createElement("div"), race, cast);
    const { turns } = rules.replay(raceCode.script(race));
    const said = [
      ...telling.verdict(turns),
      ...rules.lanes(8).flatMap((lane) => Object.values(telling.outcome(turns, lane))),
    ];
    for (const turn of turns) {
      const { game, before, events } = turn;
      const view = game.view(before, cast.you);
      const steps = [telling.still(view), ...telling.leadIn(view), ...telling.steps(turn)];
      steps.slice(1).forEach((step, at) => draw(steps[at], step, 0.5));
      const lines = telling.steps(turn).flatMap((step) => step.lines ?? []);
      if (lines.length < events.filter((event) => event.kind !== "RanBlock").length) faults.push(`untold in ${seed}`);
      events.forEach((event) => met.add(event.kind));
      said.push(telling.recap(turn), ...lines.flatMap((line) => [line.text, line.why ?? ""]));
      said.push(...telling.lessons(game, view).map((lesson) => lesson.text), telling.facts(view, 1));
      if (game.awaited(before).includes(cast.you)) said.push(...offer(game, view, cast.you, telling));
    }
    const broken =
      /undefined|NaN|null|false\b(?![ -]start)|\[\w+\|?\w*\](?<!\[[A-Z]\w*\])|^You (is|has|was|\w+[^s]s)\b| \./;
    faults.push(...said.map((text) => voice.plain(text, cast)).filter((text) => broken.test(text)));
  }
  return { faults: [...new Set(faults)], met: [...met] };
};
