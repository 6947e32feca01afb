// For confirm.js: a mineflayer bot, made of mineflayer's own physics and digging, on simulated time.
'use strict'

const { EventEmitter } = require('events')
const { performance } = require('perf_hooks')
const { setImmediate: promisesSettled } = require('timers/promises')
const { Vec3 } = require('vec3')
const addDigging = require('mineflayer/lib/plugins/digging')
const addPhysics = require('mineflayer/lib/plugins/physics')
const { registry } = require('./server')

const THOUGHT_PER_READING = 2 // milliseconds, so about 5,000 places before a search times out

/** @typedef {{due: number, period?: number, callback: () => void}} Timer */

/** Takes the place of Node's timers and clocks, and of any Clock before it. */
class Clock {
  /** @param {number} lateness how many milliseconds after it is due that a timeout fires */
  constructor (lateness) {
    this.now = 0
    /** @type {Set<Timer>} */
    this.timers = new Set()
    const add = (/** @type {Timer} */ timer) => this.timers.add(timer) && timer
    const clear = (/** @type {Timer} */ timer) => this.timers.delete(timer)
    /** @type {Record<string, (callback: () => void, delay: number) => Timer>} */
    const setters = {
      setTimeout: (callback, delay) => add({ due: this.now + (delay && delay + lateness), callback }),
      setInterval: (callback, period) => add({ due: this.now + period, period, callback })
    }
    Object.assign(globalThis, setters, { clearTimeout: clear, clearInterval: clear })
    Date.now = performance.now = () => this.now

    // Only the library's search reads the global one. It must move, or the search has no timeout.
    let thought = 0
    Object.assign(globalThis, { performance: { now: () => (thought += THOUGHT_PER_READING) } })
  }

  /** @param {number} milliseconds */
  async pass (milliseconds) {
    await promisesSettled()
    for (const end = this.now + milliseconds; this.now < end;) {
      this.now++
      for (const timer of this.timers) {
        if (timer.due > this.now) continue
        if (timer.period) timer.due += timer.period
        else this.timers.delete(timer)
        timer.callback()
        await promisesSettled()
      }
    }
  }
}

/**
 * Joins the server at `position`.
 * @type {(server: import('./server').Server, position: Vec3, jumpBoost: number) => any}
 */
function join (server, position, jumpBoost) {
  const effects = jumpBoost ? { [registry.effectsByName.JumpBoost.id]: { amplifier: jumpBoost - 1 } } : {}
  const write = (/** @type {string} */ name, /** @type {any} */ packet) => server.receive(bot, name, packet)
  /** @type {any} */
  const bot = Object.assign(new EventEmitter().setMaxListeners(0), {
    version: registry.version.minecraftVersion,
    registry,
    supportFeature: registry.supportFeature,
    isAlive: true,
    game: { gameMode: 'survival' },
    entity: { position: position.clone(), velocity: new Vec3(0, 0, 0), eyeHeight: 1.62, effects },
    inventory: { items: () => server.items.filter(item => item.count > 0), slots: [] },
    blockAt: (/** @type {Vec3} */ point) => server.blockAt(point),
    equip: async (/** @type {object} */ item) => { bot.heldItem = item },
    getEquipmentDestSlot: () => 0,
    swingArm: () => {},
    activateBlock: async (/** @type {{position: Vec3}} */ { position }) => {
      await bot.lookAt(position.offset(0.5, 0.5, 0.5), false)
      write('block_place', { location: position, direction: 1 })
    },
    _client: Object.assign(new EventEmitter(), { state: 'play', write }),
    _updateBlockState: (/** @type {Vec3} */ cell) => { // the client does not wait to hear that it has dug
      server.dig(cell)
      bot.emit(`blockUpdate:${cell}`, null, server.blockAt(cell))
    }
  })
  addPhysics(bot, {})
  addDigging(bot)
  bot.emit('login')
  bot._client.emit('position', { ...position, yaw: 0, pitch: 0, flags: {} })
  return bot
}

module.exports = { Clock, join }
