// The calls by which a mineflayer bot looks and acts, with Wayproof's judge for a server.
'use strict'

const { registry } = require('./bot')

const EYE_HEIGHT = 1.62
const TURN_PER_TICK = 0.15 // radians: mineflayer turns no faster as the server sees it
const MOUSE_STEP = -0.15 * Math.PI / 180 // it turns by whole numbers of these
const REPLACEABLE = /^(air|water|lava|(soul_)?fire|(short|tall)_grass|(large_)?fern|vine|(tall_)?seagrass|bubble_column)$/

/** @typedef {import('vec3').Vec3} Vec3 */
/** @typedef {{position: Vec3}} Block */
/** @typedef {{action: string, at: number[], result: string, reason?: string}} Answer */

/**
 * @typedef {object} Request
 * @property {'use' | 'dig' | 'place'} action
 * @property {number[]} at
 * @property {string} [block]
 * @property {boolean} [isSent]
 * @property {(refusal?: Error) => void} settle
 */

/** @type {(bot: any, inventory: Record<string, number>) => void} */
function stock (bot, inventory) {
  const items = Object.entries(inventory).map(([name, count]) => ({ name, count, type: registry.itemsByName[name].id }))
  bot.inventory.items = () => items
}

/**
 * What is left once a body has placed so many blocks of these names.
 * @type {(inventory: Record<string, number>, names: string[], blocksUsed: number) => Record<string, number>}
 */
function inventoryAfter (inventory, names, blocksUsed) {
  const left = { ...inventory }
  for (const name of names.filter(name => name in left)) {
    const used = Math.min(blocksUsed, left[name])
    left[name] -= used
    blocksUsed -= used
  }
  return left
}

class Hands {
  /** @param {any} bot which is given the calls */
  constructor (bot) {
    this.bot = bot.setMaxListeners(0) // the library adds two for each dig that is refused
    this.sentYaw = 0
    this.finishLook = () => {}
    /** @type {Request[]} those that the judge has yet to answer */
    this.requests = []
    this.wasPressing = false
    this.haveActed = false
    for (const name of /** @type {const} */ (['look', 'lookAt', 'equip', 'dig', 'stopDigging', 'placeBlock', 'activateBlock'])) {
      bot[name] = this[name].bind(this)
    }
  }

  /**
   * The body faces the new way at once. Unless forced, a click waits until the server has seen it turn.
   * @type {(yaw: number, pitch: number, force?: boolean) => Promise<void>}
   */
  async look (yaw, pitch, force) {
    const { entity } = this.bot
    this.finishLook()
    const [turn, tilt] = [yaw - entity.yaw, pitch - entity.pitch].map(angle => Math.round(angle / MOUSE_STEP) * MOUSE_STEP)
    if (turn === 0 && tilt === 0) return
    entity.yaw += turn
    entity.pitch += tilt
    if (force) this.sentYaw = yaw
    else await new Promise(resolve => { this.finishLook = () => resolve(undefined) })
  }

  /** @type {(point: Vec3, force?: boolean) => Promise<void>} */
  lookAt (point, force) {
    const { x, y, z } = point.minus(this.bot.entity.position.offset(0, EYE_HEIGHT, 0))
    return this.look(Math.atan2(-x, -z), Math.atan2(y, Math.hypot(x, z)), force)
  }

  /** Call it after each tick of the library. */
  turn () {
    const gap = this.bot.entity.yaw - this.sentYaw
    const shortest = gap - 2 * Math.PI * Math.round(gap / (2 * Math.PI))
    this.sentYaw += Math.max(-TURN_PER_TICK, Math.min(shortest, TURN_PER_TICK))
    if (Math.abs(shortest) <= TURN_PER_TICK) this.finishLook()
  }

  /** @param {object} item */
  async equip (item) {
    this.haveActed = true
    this.bot.heldItem = item
  }

  /** @type {(action: Request['action'], cell: Vec3, block?: string) => Promise<void>} */
  request (action, cell, block) {
    this.haveActed = true
    return new Promise((resolve, reject) => {
      this.requests.push({ action, at: cell.toArray(), block, settle: refusal => refusal ? reject(refusal) : resolve() })
    })
  }

  /** @type {(block: Block, forceLook?: boolean) => Promise<void>} */
  async dig (block, forceLook) {
    await this.lookAt(block.position.offset(0.5, 0.5, 0.5), forceLook)
    this.stopDigging()
    // It does not wait to hear that it has dug, so to dig at air is no error.
    await this.request('dig', block.position).catch(error => { if (error.message !== 'nothing_there') throw error })
    this.bot.emit('diggingCompleted', block)
  }

  stopDigging () {
    const dig = this.requests.find(({ action }) => action === 'dig')
    if (!dig) return
    this.finish(dig, new Error('Digging aborted'))
    this.bot.emit('diggingAborted')
  }

  /**
   * A server puts the block in the clicked cell itself if that can be replaced, which mineflayer
   * takes for a refusal.
   * @type {(against: Block, face: Vec3) => Promise<void>}
   */
  async placeBlock (against, face) {
    await this.lookAt(against.position.offset(0.5, 0.5, 0.5).plus(face.scaled(0.5)))
    const isReplaced = REPLACEABLE.test(this.bot.blockAt(against.position).name)
    await this.request('place', isReplaced ? against.position : against.position.plus(face), this.bot.heldItem.name)
    if (isReplaced) throw new Error('The block went elsewhere')
  }

  /**
   * As in mineflayer, it does not wait for the answer.
   * @param {Block} block
   */
  async activateBlock (block) {
    await this.lookAt(block.position.offset(0.5, 0.5, 0.5))
    this.request('use', block.position).catch(() => {})
  }

  /** @type {(request: Request, refusal?: Error) => void} */
  finish (request, refusal) {
    this.requests.splice(this.requests.indexOf(request), 1)
    request.settle(refusal)
  }

  /**
   * A bot's inventory is the server's, so it still has a block that it has placed until that answers.
   * @type {(left: Record<string, number>) => Record<string, number>}
   */
  believedInventory (left) {
    const inventory = { ...left }
    for (const { isSent, block } of this.requests) {
      if (isSent && block) inventory[block] = (inventory[block] ?? 0) + 1
    }
    return inventory
  }

  /** @param {Answer} answer */
  hear ({ action, at, result, reason }) {
    const request = this.requests.find(each => each.isSent && each.action === action && String(each.at) === String(at))
    if (request) this.finish(request, result === 'done' ? undefined : new Error(reason))
  }

  /**
   * This tick's action, as keys of an answer. A dig is held until it is answered. The button is let
   * go between two requests, or the judge might take them for one.
   */
  press () {
    const request = this.requests.find(({ isSent, action }) => isSent ? action === 'dig' : !this.wasPressing)
    this.wasPressing = request !== undefined
    if (!request) return {}
    request.isSent = true
    const { action, at, block } = request
    return { [action]: action === 'place' ? { at, block } : at }
  }
}

module.exports = { Hands, inventoryAfter, stock }
