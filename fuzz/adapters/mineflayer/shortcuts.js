// Ways to the same answers in less time. Load it before the libraries.
'use strict'

const { setFlagsFromString } = require('v8')

// They look up the game's data anew for each move that they weigh, which takes much of their time.
const lookUp = require('minecraft-data')
/** @type {Record<string, object>} */
const dataByVersion = {}
const recall = (/** @type {string} */ version) => (dataByVersion[version] ??= lookUp(version))
Object.assign(require.cache[require.resolve('minecraft-data')] ?? {}, { exports: Object.assign(recall, lookUp) })

// Code that is compiled before coverage.js is loaded is not slowed by counting.
setFlagsFromString('--no-lazy')
require('vec3')
require('prismarine-physics')
setFlagsFromString('--lazy')

const SLOTS = 1 << 13
const FIELDS = 10

/** @type {(state: any) => number} */
const flagsOf = state => state.onGround | state.isInWater << 1 | state.isInLava << 2 | state.isInWeb << 3 |
  state.isCollidedHorizontally << 4 | state.isCollidedVertically << 5 | state.jumpQueued << 6 | state.jumpTicks << 7

/** @type {(keys: any) => number} */
const keysOf = keys => keys.forward | keys.back << 1 | keys.left << 2 | keys.right << 3 | keys.jump << 4 | keys.sprint << 5 | keys.sneak << 6

/** @type {(state: any, into: Float64Array, at: number) => void} */
function save (state, into, at) {
  const { pos, vel } = state
  into[at] = pos.x
  into[at + 1] = pos.y
  into[at + 2] = pos.z
  into[at + 3] = vel.x
  into[at + 4] = vel.y
  into[at + 5] = vel.z
  into[at + 6] = flagsOf(state)
}

/** @type {(state: any, from: Float64Array, at: number) => void} */
function restore (state, from, at) {
  state.pos.set(from[at], from[at + 1], from[at + 2])
  state.vel.set(from[at + 3], from[at + 4], from[at + 5])
  const flags = from[at + 6]
  state.onGround = (flags & 1) !== 0
  state.isInWater = (flags & 2) !== 0
  state.isInLava = (flags & 4) !== 0
  state.isInWeb = (flags & 8) !== 0
  state.isCollidedHorizontally = (flags & 16) !== 0
  state.isCollidedVertically = (flags & 32) !== 0
  state.jumpQueued = (flags & 64) !== 0
  state.jumpTicks = flags >> 7
}

const key = new Float64Array(FIELDS)
const keyWords = new Int32Array(key.buffer)
const before = new Float64Array(SLOTS * FIELDS).fill(NaN)
const after = new Float64Array(SLOTS * FIELDS)

/**
 * A bot that is stuck rehearses the same hundreds of ticks on every tick, so they are remembered.
 * @param {{simulatePlayer: (state: any, world: any) => any}} physics
 * @param {import('./bot').World} world
 */
function rememberTicks (physics, world) {
  const blocks = { getBlock: world.getBlockForPhysics.bind(world) }
  const simulate = physics.simulatePlayer
  physics.simulatePlayer = state => {
    save(state, key, 0)
    key[7] = keysOf(state.control)
    key[8] = state.yaw
    key[9] = world.epoch
    let hash = 0
    for (let i = 0; i < keyWords.length; i++) hash = Math.imul(hash ^ hash >>> 15 ^ keyWords[i], 0x9e3779b1)
    const at = (hash >>> 19) * FIELDS
    let same = 0
    while (same < FIELDS && Object.is(before[at + same], key[same])) same++
    if (same === FIELDS) {
      restore(state, after, at)
    } else {
      before.set(key, at)
      save(simulate(state, blocks), after, at)
    }
    return state
  }
}

module.exports = { rememberTicks }
