"use strict";
/** The rows of a Sprint Finish while a turn moves runners about in them. A set of lanes has a bit for each. */
class SprintRows {
  /** @param {Rows} rows */
  constructor(rows) {
    this.runners = rows.flat().length;
    /** By lane: the row, from 0 at the front. */
    this.row = new Int32Array(9);
    /** By lane: the place in the row, from 0 at the rail. */
    this.place = new Int32Array(9);
    /** By row: the set of its lanes. */
    this.members = new Int32Array(9);
    rows.forEach((lanes, index) =>
      lanes.forEach((lane, place) => {
        this.row[lane] = index;
        this.place[lane] = place;
        this.members[index] |= 1 << lane;
      }),
    );
  }

  /** @param {SprintRows} other */
  copy(other) {
    for (let index = 0; index <= this.runners; index++) {
      this.row[index] = other.row[index];
      this.place[index] = other.place[index];
      this.members[index] = other.members[index];
    }
  }

  /** @param {number} index */
  size(index) {
    return sprintCards.SIZE[this.members[index]];
  }

  /** @param {number} index @returns {Lane[]} */
  lanes(index) {
    const lanes = rules.lanes(this.runners).filter((lane) => this.row[lane] === index);
    return lanes.sort((one, other) => this.place[one] - this.place[other]);
  }

  /** @returns {Rows} */
  all() {
    return Array.from(this.members, (_, index) => this.lanes(index)).filter((lanes) => lanes.length);
  }

  /**
   * Fill `queue` with the lanes in the order that their cards come up: back to front, inside to outside (rule 3.4).
   * @param {Int32Array} queue
   */
  lineUp(queue) {
    const starts = SprintRows.starts;
    let behind = this.runners;
    for (let index = 0; behind; index++) {
      behind -= this.size(index);
      starts[index] = behind;
    }
    for (let lane = 1; lane <= this.runners; lane++) queue[starts[this.row[lane]] + this.place[lane]] = lane;
  }

  static starts = new Int32Array(8);

  /**
   * Take a runner forward to the outside of row `target`, or to a new row in front of it.
   * @param {Lane} lane @param {number} target @param {boolean} joins
   */
  put(lane, target, joins) {
    const { row, place, members } = this;
    const from = row[lane];
    const left = place[lane];
    const empties = this.size(from) === 1;
    place[lane] = joins ? this.size(target) : 0;
    for (let index = 0; index < this.runners; index++) members[index] = 0;
    for (let other = 1; other <= this.runners; other++) {
      const was = row[other];
      if (other === lane) {
        row[other] = target;
      } else {
        if (was === from && place[other] > left) place[other] -= 1;
        if (!joins && was >= target) row[other] += 1;
        if (empties && was > from) row[other] -= 1;
      }
      members[row[other]] |= 1 << other;
    }
  }

  /**
   * Fewest cards leads, and the lower lane is inside (rule 2.3).
   * @param {Int32Array} hands
   */
  group(hands) {
    const { SIZE, first } = sprintCards;
    let sizes = 0;
    for (let lane = 1; lane <= this.runners; lane++) sizes |= 1 << SIZE[hands[lane]];
    this.members.fill(0);
    for (let lane = 1; lane <= this.runners; lane++) {
      const index = SIZE[sizes & first(SIZE[hands[lane]])];
      this.row[lane] = index;
      this.place[lane] = this.size(index);
      this.members[index] |= 1 << lane;
    }
  }
}
