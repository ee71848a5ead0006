# Each case is a sandbox race and what it must give: `times` at some marks, `places`, `disqualified`, or `refused`.
# A case's number is its rule on the game's rules page. The runners are Ann, Ben, Cy, Di, Ed unless `runners` says otherwise.
# A lone runner with no orders reaches 30 m in 3.29 s with a pace of 0.974 s, so 40 m in 4.264 s.

- case: a whole race with every tactic
  turns:
    - {Ann: 10, Ben: 9, Cy: 10, Di: 8, Ed: 10}
    - {Ann: 25, Ben: 27, Cy: 29, Di: 29, Ed: 35}
    - {Ann: Burst at 50, Ben: Respond, Cy: Relax, Di: Reserve until 70, Ed: Burst at 80}
  times:
    40: {Ann: 4.264, Ben: 4.197, Cy: 4.2, Di: 4.25, Ed: 4.224}
    100: {Ann: 10.328, Ben: 9.709, Cy: 9.97, Di: 9.97, Ed: 9.958}
  places: {Ben: 1, Ed: 2, Cy: 3, Di: 3, Ann: 5}
- case: nobody sends anything, and all dead-heat
  turns: [{}, {}, {}]
  times: {100: {Ann: 10.048, Ed: 10.048}}
  places: {Ann: 1, Ben: 1, Cy: 1, Di: 1, Ed: 1}

- case: 2.1 eleven is too high
  turns: [{Cy: 11}]
  refused: {turn: 1, runner: Cy}
- case: 2.4 one above the rest is fair, and each number below costs 0.025 s
  turns: [{Ann: 5, Ben: 0}, {}]
  times: {30: {Ann: 3.29, Ben: 3.415, Cy: 3.315}}
- case: 2.2 two runners far above the rest are fair
  turns: [{Ann: 10, Ben: 9}, {}]
  times: {30: {Ann: 3.29, Ben: 3.315, Cy: 3.44}}
- case: 2.2 two above is a false start, and the next turn is a start again
  turns: [{Ann: 6}, {Ben: 29}]
  refused: {turn: 2, runner: Ben}
- case: 2.3 one false start each disqualifies nobody
  turns: [{Ann: 6}, {Ben: 10}, {}, {}, {}]
  disqualified: []
  places: {Ann: 1, Ben: 1, Cy: 1, Di: 1, Ed: 1}
- case: 2.3 a runner's second one does, and the rest start again
  turns: [{Ann: 6}, {Ben: 10}, {Ann: 9}, {}, {}, {}]
  disqualified: [Ann]
  places: {Ben: 1, Cy: 1, Di: 1, Ed: 1}
- case: 2.2 the last runner left cannot false-start
  runners: [Ann, Ben]
  turns: [{Ann: 6}, {Ann: 6}, {Ben: 10}, {}, {}]
  disqualified: [Ann]
  places: {Ben: 1}
- case: 6 a disqualified runner gives no orders
  turns: [{Ann: 6}, {Ann: 6}, {Ann: 4}]
  refused: {turn: 3, runner: Ann}

- case: 3.1 a P.U. of 24 is too low
  turns: [{}, {Di: 24}]
  refused: {turn: 2, runner: Di}
- case: 3.3 the sheet's table, with four positions
  runners: [Ann, Ben, Cy, Di]
  turns: [{}, {Ann: 25, Ben: 26, Cy: 30, Di: 35}]
  times:
    30: {Ann: 3.29, Ben: 3.2, Cy: 3.23, Di: 3.26}
    40: {Ann: 4.264, Ben: 4.173, Cy: 4.199, Di: 4.224}
- case: 3.3 with five, the first is slower still
  turns: [{}, {Ann: 25, Ben: 26, Cy: 27, Di: 28, Ed: 29}]
  times: {30: {Ann: 3.32, Ben: 3.2, Cy: 3.23, Di: 3.26, Ed: 3.29}}
- case: 3.2 after a tie for first, the next is second
  turns: [{}, {Ann: 25, Ben: 25, Cy: 27, Di: 27, Ed: 29}]
  times: {30: {Ann: 3.29, Ben: 3.29, Cy: 3.2, Di: 3.2, Ed: 3.23}}
- case: 3.2 under competition the next is third
  rulings: {pu_ties: competition}
  turns: [{}, {Ann: 25, Ben: 25, Cy: 27, Di: 27, Ed: 29}]
  times: {30: {Ann: 3.32, Ben: 3.32, Cy: 3.23, Di: 3.23, Ed: 3.29}}

- case: 5.1 Relax before every block
  runners: [Ann]
  rulings: {relax: every-block}
  turns: [{}, {}, {Ann: Relax}]
  times: {50: {Ann: 5.228}, 100: {Ann: 9.898}}
- case: 5.2 a burst that passes nobody fails
  runners: [Ann]
  turns: [{}, {}, {Ann: Burst at 60}]
  times: {60: {Ann: 6.212}, 70: {Ann: 7.161}, 80: {Ann: 8.14}, 100: {Ann: 10.188}}
- case: 5.2 under drop it also gives back what it gained
  runners: [Ann]
  rulings: {failed_burst: drop}
  turns: [{}, {}, {Ann: Burst at 60}]
  times: {70: {Ann: 7.161}, 80: {Ann: 8.165}, 100: {Ann: 10.263}}
- case: 5.2 a burst at 90 has no time to fail
  runners: [Ann]
  turns: [{}, {}, {Ann: Burst at 90}]
  times: {100: {Ann: 10.008}}
- case: 5.2 a burst that passes someone goes on
  runners: [Ann, Ben]
  turns: [{}, {Ann: 25, Ben: 26}, {Ann: Burst at 80, Ben: Reserve until 90}]
  times: {80: {Ann: 8.16, Ben: 8.145}, 90: {Ann: 9.084, Ben: 9.138}, 100: {Ann: 9.908, Ben: 9.991}}
- case: 5.2 the same, steady
  runners: [Ann, Ben]
  rulings: {burst: steady}
  turns: [{}, {Ann: 25, Ben: 26}, {Ann: Burst at 80, Ben: Reserve until 90}]
  times: {100: {Ann: 10.008}}
- case: 5.2 the same, recalculated
  runners: [Ann, Ben]
  rulings: {burst: recalculated}
  turns: [{}, {Ann: 25, Ben: 26}, {Ann: Burst at 80, Ben: Reserve until 90}]
  times: {100: {Ann: 9.958}}
- case: 5.2 under anyone, another runner's pass keeps a burst going
  runners: [Ann, Ben, Cy]
  rulings: {burst_kept_by: anyone}
  turns: [{}, {Ann: 26, Ben: 25, Cy: 27}, {Ann: Burst at 60, Ben: Burst at 60, Cy: Reserve until 90}]
  times: {70: {Ann: 7.067, Ben: 7.161, Cy: 7.178}, 80: {Ann: 7.9817}}
- case: 5.2 x must divide by 10
  turns: [{}, {}, {Ben: Burst at 65}]
  refused: {turn: 3, runner: Ben}
- case: 5.3 a responder who is never passed just runs slower
  runners: [Ann]
  turns: [{}, {}, {Ann: Respond}]
  times: {100: {Ann: 10.198}}
- case: 4.3 pulling ahead of a runner who was always level is no overtake
  runners: [Ann, Ben]
  turns: [{}, {}, {Ann: Respond, Ben: Relax}]
  times: {100: {Ann: 10.198, Ben: 10.048}}
- case: 4.4 passed by two, the responder pays twice and bursts to the line
  runners: [Ann, Ben, Cy]
  turns: [{}, {Ann: 26, Ben: 25, Cy: 25}, {Ann: Respond}]
  times: {80: {Ann: 8.125, Ben: 8.12}, 90: {Ann: 9.083}, 100: {Ann: 9.941}}
- case: 4.4 or pays once
  runners: [Ann, Ben, Cy]
  rulings: {overtaken: once-per-block}
  turns: [{}, {Ann: 26, Ben: 25, Cy: 25}, {Ann: Respond}]
  times: {100: {Ann: 9.921}}
- case: 5.3 under drop the 0.015 s comes off as the burst begins
  runners: [Ann, Ben, Cy]
  rulings: {respond: drop}
  turns: [{}, {Ann: 26, Ben: 25, Cy: 25}, {Ann: Respond}]
  times: {80: {Ann: 8.125}, 90: {Ann: 9.068}, 100: {Ann: 9.911}}
- case: 5.4 Reserve until 70 pays back three blocks
  runners: [Ann]
  turns: [{}, {}, {Ann: Reserve until 70}]
  times: {70: {Ann: 7.246}, 80: {Ann: 8.15}, 100: {Ann: 9.958}}
- case: 5.4 under drop the 0.02 s comes off too
  runners: [Ann]
  rulings: {reserve: drop}
  turns: [{}, {}, {Ann: Reserve until 70}]
  times: {100: {Ann: 9.898}}
- case: 5.5 a ratified tactic
  runners: [Ann]
  tactics: [{name: Late Kick, proposed_by: Ann, ratified_by: The Ratifier, changes: {40: 0.02, 80: -0.09}}]
  turns: [{}, {}, {Ann: Late Kick}]
  times: {80: {Ann: 8.24}, 100: {Ann: 10.048}}
- case: 5.5 one that answers being overtaken, once
  runners: [Ann, Ben]
  tactics: [{name: Grit, proposed_by: Ann, ratified_by: The Ratifier, changes: {40: 0.03}, when_overtaken: -0.05}]
  turns: [{}, {Ann: 26, Ben: 25}, {Ann: Grit}]
  times: {70: {Ann: 7.182, Ben: 7.156}, 80: {Ann: 8.145}, 100: {Ann: 10.071}}
- case: 5.5 one not yet ratified
  runners: [Ann]
  tactics: [{name: Late Kick, proposed_by: Ann, changes: {80: -0.09}}]
  turns: [{}, {}, {Ann: Late Kick}]
  refused: {turn: 3, runner: Ann}
