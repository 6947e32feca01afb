// Simulated time for a library that runs on timers and promises. Loading this replaces setTimeout and
// Date.now with those of whichever Timers is running.
'use strict'

const { setImmediate: promisesSettled } = require('timers/promises')

class Timers {
  constructor () {
    this.milliseconds = 0
    /** @type {{due: number, callback: () => void}[]} soonest first, and then oldest first */
    this.pending = []
  }

  /** @type {(callback: () => void, delay: number) => void} */
  add (callback, delay) {
    const due = this.milliseconds + delay
    this.pending.splice(this.pending.filter(timer => timer.due <= due).length, 0, { due, callback })
  }

  /**
   * Calls `begin`, lets time pass, and returns what `begin` did. A timer that is due at the very end
   * waits for the next run. Two runs must not overlap.
   * @type {<T>(milliseconds: number, begin: () => T) => Promise<T>}
   */
  async run (milliseconds, begin) {
    const end = this.milliseconds + milliseconds
    running = this
    const result = begin()
    await promisesSettled()
    while (this.pending[0]?.due < end) {
      const [{ due, callback }] = this.pending.splice(0, 1)
      this.milliseconds = due
      callback()
      await promisesSettled()
    }
    this.milliseconds = end
    return result
  }
}

let running = new Timers()

Date.now = () => running.milliseconds
Object.assign(globalThis, {
  setTimeout: (/** @type {() => void} */ callback, delay = 0) => running.add(callback, delay)
})

module.exports = { Timers }
