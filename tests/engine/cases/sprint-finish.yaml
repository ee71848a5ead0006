# Each case is a sandbox race and what it must give: `rows` after its last turn, `places`, or `refused`.
# A case's number is its rule on the game's rules page. Lanes run Ann, Ben, Cy, Di, Ed unless `runners` says otherwise.

- case: the sheet's worked example
  runners: [John, Seb, Crammy, Steve, Jacob, Cole, Josh, Hicham]
  turns:
    - {John: 6, Seb: 7, Crammy: 7, Steve: 7, Jacob: 8, Cole: 8, Josh: 9, Hicham: 10}
    - {John: Hold Line, Steve: Save Energy, Crammy: Overtake 2, Seb: Overtake 1, Cole: Move Alongside,
       Jacob: Overtake 3, Josh: Move Alongside, Hicham: Overtake 1}
  rows: [[Crammy], [John], [Seb, Steve, Cole], [Jacob], [Hicham, Josh]]

- case: 2.3 fewest cards leads, and equals stand in lane order
  turns: [{Ann: 9, Ben: [Dip, Joker], Cy: 9, Di: 0, Ed: 2}]
  rows: [[Di], [Ben, Ed], [Ann, Cy]]
- case: 2.2 no card twice
  turns: [{Ben: [Dip, Dip]}]
  refused: {turn: 1, runner: Ben}
- case: 2.2 first-n refuses a free choice
  rulings: {selection: first-n}
  turns: [{Ann: [Overtake 2, Overtake 3], Ben: [Dip, Joker]}]
  refused: {turn: 1, runner: Ben}
- case: 7.1 no order on turn 1 takes seven cards
  turns: [{Ann: 8, Cy: 6, Di: 7, Ed: 8}]
  rows: [[Cy], [Ben, Di], [Ann, Ed]]

- case: 3.1 a card is played once
  turns: [{}, {Ed: Overtake 1}, {Ed: Overtake 1}]
  refused: {turn: 3, runner: Ed}
- case: 3.2 five cards do not reach Increase Pace
  turns: [{Ann: 5}, {Ann: Increase Pace}]
  refused: {turn: 2, runner: Ann}
- case: 3.2 Overtake 3 is legal on turn 5
  turns: [{Ann: 6, Ben: 7, Cy: 8, Di: 9, Ed: 10}, {}, {}, {}, {Ed: Overtake 3}]
  rows: [[Ann], [Ed], [Ben], [Cy], [Di]]
- case: 3.2 Overtake 3 is illegal on turn 6, by Joker too
  turns: [{Ed: 10}, {}, {}, {}, {}, {Ed: Joker as Overtake 3}]
  refused: {turn: 6, runner: Ed}
- case: 3.2 no Overtake 2 on the last turn
  turns: [{}, {}, {}, {}, {}, {}, {}, {Cy: Overtake 2}]
  refused: {turn: 8, runner: Cy}
- case: 3.2 no Hold Line on the last turn
  turns: [{}, {}, {}, {}, {}, {}, {}, {Ann: Hold Line}]
  refused: {turn: 8, runner: Ann}
- case: 3.2 only a leader increases the pace
  turns: [{Ann: 6}, {Ben: Increase Pace}]
  refused: {turn: 2, runner: Ben}
- case: 3.2 saved energy makes Overtake 1 pass two on the last turn
  turns: [{Ann: 6, Ben: 7, Cy: 8, Di: 9, Ed: 10}, {}, {}, {}, {}, {}, {Cy: Save Energy}, {Cy: Overtake 1}]
  places: {Cy: 1, Ann: 2, Ben: 3, Di: 4, Ed: 5}
- case: 3.2 under boosted it is illegal
  rulings: {card_limits: boosted}
  turns: [{}, {}, {}, {}, {}, {}, {Cy: Save Energy}, {Cy: Overtake 1}]
  refused: {turn: 8, runner: Cy}
- case: 3.4 a runner just passed can pass straight back
  turns: [{Ann: 6, Ben: 7, Cy: 8, Di: 9, Ed: 10}, {Ed: Overtake 1, Di: Overtake 1}]
  rows: [[Ann], [Ben], [Cy], [Di], [Ed]]

- case: 4.1 a runner in the middle is boxed by a row of two ahead
  turns: [{Ann: 6, Ben: 6, Cy: 7, Di: 7, Ed: 7}, {Di: Overtake 1}]
  rows: [[Ann, Ben], [Cy, Di, Ed]]
- case: 4.2 under rail the same runner is free
  rulings: {boxed: rail}
  turns: [{Ann: 6, Ben: 6, Cy: 7, Di: 7, Ed: 7}, {Di: Overtake 1}]
  rows: [[Di], [Ann, Ben], [Cy, Ed]]
- case: 4.3 a runner who arrives from behind shuts the box
  turns: [{Ann: 6, Ben: 7, Cy: 8, Di: 9, Ed: 10}, {Cy: Move Alongside, Ben: Overtake 1}]
  rows: [[Ann], [Ben, Cy], [Di], [Ed]]
- case: 4.4 the box stops Move Alongside
  turns: [{Ann: 6, Ben: 7, Cy: 7, Di: 9, Ed: 10}, {Ben: Move Alongside}]
  rows: [[Ann], [Ben, Cy], [Di], [Ed]]
- case: 4.4 unless it stops only overtakes, and then saved energy is lost
  rulings: {boxed_stops: overtakes}
  turns: [{Ann: 6, Ben: 7, Cy: 7, Di: 9, Ed: 10}, {Ben: Save Energy}, {Ben: Move Alongside}]
  rows: [[Ann, Ben], [Cy], [Di], [Ed]]
- case: 4.4 a boxed card is spent
  turns: [{Ann: 6, Ben: 7, Cy: 7}, {Ben: Overtake 1}, {Ben: Overtake 1}]
  refused: {turn: 3, runner: Ben}

- case: 5.1 a row of three costs 1
  turns: [{Ann: 6, Ben: 7, Cy: 7, Di: 7, Ed: 8}, {Ed: Overtake 1}]
  rows: [[Ann], [Ed], [Ben, Cy, Di]]
- case: 5.1 by the runner, it costs 3
  rulings: {overtake_unit: runner}
  turns: [{Ann: 6, Ben: 7, Cy: 7, Di: 7, Ed: 8}, {Ed: Overtake 2}]
  rows: [[Ann], [Ben, Cy, Di, Ed]]
- case: 5.1 spare strength at the front is lost
  turns: [{Ann: 6, Ben: 7, Cy: 8, Di: 9, Ed: 10}, {Ben: Overtake 3}]
  rows: [[Ben], [Ann], [Cy], [Di], [Ed]]
- case: 5.1 strength runs out at a held row
  turns: [{Ann: 6, Ben: 7, Cy: 8, Di: 9, Ed: 10}, {Ben: Hold Line, Ed: Overtake 3}]
  rows: [[Ann], [Ben, Ed], [Cy], [Di]]
- case: 5.1 a joint leader goes clear
  turns: [{Ann: 6, Ben: 6, Cy: 8, Di: 9, Ed: 10}, {Ann: Overtake 1}]
  rows: [[Ann], [Ben], [Cy], [Di], [Ed]]
- case: 5.1 but not, with 1, from a holder
  turns: [{Ann: 6, Ben: 6, Cy: 8, Di: 9, Ed: 10}, {Ann: Overtake 1, Ben: Hold Line}]
  rows: [[Ann, Ben], [Cy], [Di], [Ed]]
- case: 5.1 a holder in one's own row costs 1 further back too
  turns: [{Ann: 6, Ben: 7, Cy: 7, Di: 9, Ed: 10}, {Ben: Hold Line, Cy: Overtake 1}]
  rows: [[Ann, Cy], [Ben], [Di], [Ed]]
- case: 5.1 from a shared lead the outside runner moves last
  turns: [{Ann: 6, Ben: 6, Cy: 8, Di: 9, Ed: 10}, {Ann: Overtake 3, Ben: Overtake 1}]
  rows: [[Ben], [Ann], [Cy], [Di], [Ed]]
- case: 5.2 Move Alongside ignores Hold Line and Increase Pace
  turns: [{Ann: 6, Ben: 6, Cy: 8, Di: 9, Ed: 10}, {Ann: Increase Pace, Ben: Hold Line, Cy: Move Alongside}]
  rows: [[Ann, Ben, Cy], [Di], [Ed]]
- case: 5.3 Overtake 1 against Hold Line moves alongside
  turns: [{Ann: 6, Ben: 7, Cy: 8, Di: 9, Ed: 10}, {Ann: Hold Line, Ben: Overtake 1}]
  rows: [[Ann, Ben], [Cy], [Di], [Ed]]
- case: 5.3 two holders in a row cost no more than one, and for one turn
  turns:
    - {Ann: 6, Ben: 6, Cy: 8, Di: 9, Ed: 10}
    - {Ann: Hold Line, Ben: Hold Line, Cy: Overtake 2}
    - {Di: Overtake 1}
  rows: [[Cy], [Di], [Ann, Ben], [Ed]]
- case: 5.4 the pace slows the whole field
  turns: [{Ann: 6, Ben: 7, Cy: 8, Di: 9, Ed: 10}, {Ann: Increase Pace, Ed: Overtake 2, Cy: Overtake 1}]
  rows: [[Ann], [Ben, Cy], [Ed], [Di]]
- case: 5.4 under leader it guards the front row only
  rulings: {increase_pace: leader}
  turns: [{Ann: 6, Ben: 7, Cy: 8, Di: 9, Ed: 10}, {Ann: Increase Pace, Ed: Overtake 1, Ben: Overtake 1}]
  rows: [[Ann, Ben], [Cy], [Ed], [Di]]
- case: 5.4 pace and Hold Line add up
  turns: [{Ann: 6, Ben: 6, Cy: 8, Di: 9, Ed: 10}, {Ann: Increase Pace, Ben: Hold Line, Cy: Overtake 2}]
  rows: [[Ann, Ben, Cy], [Di], [Ed]]
- case: 5.5 energy survives a pass and adds up
  turns:
    - {Ann: 6, Ben: 7, Cy: 8, Di: 9, Ed: 10}
    - {Ed: Save Energy}
    - {Ed: Pass}
    - {Ed: Joker as Save Energy}
    - {Ed: Overtake 1}
  rows: [[Ann], [Ed], [Ben], [Cy], [Di]]
- case: 5.5 energy turns Move Alongside into Overtake 1
  turns: [{Ann: 6, Ben: 7, Cy: 8, Di: 9, Ed: 10}, {Ed: Save Energy}, {Ed: Move Alongside}]
  rows: [[Ann], [Ben], [Cy], [Ed], [Di]]
- case: 5.5 another card wastes it
  turns: [{Ann: 6, Ben: 7, Cy: 8, Di: 9, Ed: 10}, {Ed: Save Energy}, {Ed: Dip}, {Ed: Overtake 1}]
  rows: [[Ann], [Ben], [Cy], [Ed], [Di]]
- case: 5.6 Refresh returns the card named
  turns:
    - {Ann: 6, Ben: 7, Cy: 8, Di: 9, Ed: 10}
    - {Ed: Overtake 2}
    - {Ed: Hold Line}
    - {Ed: Refresh Overtake 2}
    - {Ed: Overtake 2}
  rows: [[Ed], [Ann], [Ben], [Cy], [Di]]
- case: 5.6 unnamed, it returns only the latest
  turns: [{Ed: 10}, {Ed: Overtake 2}, {Ed: Hold Line}, {Ed: Refresh}, {Ed: Overtake 2}]
  refused: {turn: 5, runner: Ed}
- case: 5.6 under all it returns both
  rulings: {refresh: all}
  turns:
    - {Ann: 6, Ben: 7, Cy: 8, Di: 9, Ed: 10}
    - {Ed: Overtake 2}
    - {Ed: Hold Line}
    - {Ed: Refresh}
    - {Ed: Overtake 2}
    - {Ed: Hold Line}
  rows: [[Ed], [Ann], [Ben], [Cy], [Di]]
- case: 5.6 nothing to refresh
  turns: [{Ed: 10}, {Ed: Refresh}]
  refused: {turn: 2, runner: Ed}
- case: 5.8 a Joker stands for a card never chosen
  turns: [{Ann: 0, Ben: 0, Cy: [Joker], Di: 9, Ed: 10}, {Cy: Joker as Overtake 1}]
  rows: [[Cy], [Ann, Ben], [Di], [Ed]]

- case: 6 a level row is a dead heat
  turns: [{Ann: 6, Ben: 6, Cy: 8, Di: 9, Ed: 9}, {}, {}, {}, {}, {}, {}, {}]
  places: {Ann: 1, Ben: 1, Cy: 3, Di: 4, Ed: 4}
- case: 6 or goes to the inside
  rulings: {level_finish: inside}
  turns: [{Ann: 6, Ben: 6, Cy: 8, Di: 9, Ed: 9}, {}, {}, {}, {}, {}, {}, {}]
  places: {Ann: 1, Ben: 2, Cy: 3, Di: 4, Ed: 5}
- case: 6 dips win the row, inside first, whenever they were played
  turns: [{Ann: 9, Ben: 9, Cy: 9, Di: 9, Ed: 10}, {Di: Dip, Ed: Dip}, {}, {}, {}, {}, {}, {Ben: Dip}]
  places: {Ben: 1, Di: 2, Ann: 3, Cy: 3, Ed: 5}
