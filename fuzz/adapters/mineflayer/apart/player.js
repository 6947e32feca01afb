// A mineflayer bot, made of mineflayer's own physics, digging and placing, on simulated time.
'use strict'

const { EventEmitter } = require('events')
const { performance } = require('perf_hooks')
const { setImmediate: promisesSettled } = require('timers/promises')
const nbt = require('prismarine-nbt')
const { Vec3 } = require('vec3')
const addDigging = require('mineflayer/lib/plugins/digging')
const addClicking = require('mineflayer/lib/plugins/generic_place')
const addPlacing = require('mineflayer/lib/plugins/place_block')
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

    // Only mineflayer-baritone's search reads the global one. It must move, or the search has no timeout.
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

const EFFECTS = { jump_boost: 'JumpBoost', slow_falling: 'SlowFalling', levitation: 'Levitation', haste: 'Haste' }
const BOOTS = 8

/**
 * Of the others, a server sends only what they do to the player's speed and boots.
 * @type {(bot: any, levels: Record<string, number | undefined>) => void}
 */
function giveEffects (bot, levels) {
  const { speed = 0, slowness = 0, depth_strider: strider } = levels
  for (const [key, name] of Object.entries(EFFECTS)) {
    if (levels[key]) bot.entity.effects[registry.effectsByName[name].id] = { amplifier: levels[key] - 1 }
  }
  const value = bot.physics.playerSpeed * (1 + 0.2 * speed) * Math.max(0, 1 - 0.15 * slowness)
  bot.entity.attributes = { [bot.physics.movementSpeedAttribute]: { value, modifiers: [] } }
  const enchantments = [{ id: nbt.string('depth_strider'), lvl: nbt.short(strider ?? 0) }]
  if (strider) bot.inventory.slots[BOOTS] = { nbt: nbt.comp({ Enchantments: nbt.list(nbt.comp(enchantments)) }) }
}

/**
 * Joins the server at `position`.
 * @type {(server: import('./server').Server, position: Vec3, effects: Record<string, number | undefined>) => any}
 */
function join (server, position, effects) {
  const write = (/** @type {string} */ name, /** @type {any} */ packet) => server.receive(bot, name, packet)
  /** @type {any} */
  const bot = Object.assign(new EventEmitter().setMaxListeners(0), {
    version: registry.version.minecraftVersion,
    registry,
    supportFeature: registry.supportFeature,
    isAlive: true,
    game: { gameMode: 'survival', minY: Math.min(server.lowest, -64) },
    entities: {},
    entity: { position: position.clone(), velocity: new Vec3(0, 0, 0), eyeHeight: 1.62, effects: {} },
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
    _updateBlockState: (/** @type {Vec3} */ cell) => server.dig(cell) // the client does not wait to hear that it has dug
  })
  addPhysics(bot, {})
  addDigging(bot)
  addClicking(bot)
  addPlacing(bot)
  giveEffects(bot, effects)
  server.on('update', (before, after) => {
    bot.emit('blockUpdate', before, after)
    bot.emit(`blockUpdate:${after.position}`, before, after)
  })
  server.feet = position.clone()
  bot.emit('login')
  bot._client.emit('position', { ...position, yaw: 0, pitch: 0, flags: {} })
  return bot
}

module.exports = { Clock, join }
