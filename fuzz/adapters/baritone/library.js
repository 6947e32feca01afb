// How mineflayer-baritone is set up, and its goals and routes in the protocol's terms.
'use strict'

const { performance } = require('perf_hooks')
const { Vec3 } = require('vec3')
const { createBareBot, equip } = require('../mineflayer/bot')
const { stock } = require('../mineflayer/hands')
const { coverageOf } = require('../mineflayer/coverage')
const { goals, loader } = require('@miner-org/mineflayer-baritone')

/** @typedef {[number, number, number]} Point */
/** @typedef {Record<string, any>} Message */
/** @typedef {{worldPos: Vec3, moveName: string, attributes: {interactBlock?: Vec3, break?: Vec3[], place?: Vec3[]}}} Node */
/** @typedef {{status: 'found' | 'partial' | 'no path', path: Node[], cost?: number}} Search */

const THINK_MILLISECONDS = 30000 // its `thinkTimeout`
const READINGS_PER_PLACE = 3
const HEIGHT_TOLERANCE = 0.67 // within which it takes a node to be reached

/**
 * A search reads this clock at each place that it visits, and nothing else does. Each reading moves
 * it on, so a search times out after the same work on any machine.
 * @param {number} places
 */
function limitSearches (places) {
  let milliseconds = 0
  const step = Math.ceil(1024 * THINK_MILLISECONDS / READINGS_PER_PLACE / places) / 1024 // sums exactly
  performance.now = () => (milliseconds += step)
}

/** @type {(world: import('../mineflayer/bot').World) => any} */
function createBaritone (world) {
  const bot = createBareBot(world)
  loader(bot, {})
  return bot
}

/**
 * Call it before each question.
 * @type {(bot: any, body: Message, inventory: Record<string, number>) => void}
 */
function prepare (bot, body, inventory) {
  equip(bot, { ...body.effects, jump_boost: body.jump_boost })
  stock(bot, inventory)
  const { config } = bot.ashfinder
  config.breakBlocks = body.can_dig
  config.placeBlocks = config.disposableBlocks.some((/** @type {string} */ name) => name in body.inventory)
}

/**
 * A node is often at its cell's height, though its floor be a slab or a carpet. This is where the feet
 * would be, if the library would take that for the node.
 * @type {(bot: any, node: Vec3) => Point}
 */
function feetAt (bot, node) {
  /** @type {(box: number[]) => boolean} */
  const isUnderBody = ([west, , north, east, , south]) => west < 0.8 && east > 0.2 && north < 0.8 && south > 0.2
  const tops = [node, node.offset(0, -1, 0)].flatMap(point => {
    const { position, shapes } = bot.blockAt(point)
    return shapes.filter(isUnderBody).map((/** @type {number[]} */ box) => position.y + box[4])
  }).filter(top => Math.abs(top - node.y) <= HEIGHT_TOLERANCE)
  return [node.x, tops.length > 0 ? Math.max(...tops) : node.y, node.z]
}

/**
 * The library's goals are cells. Feet on part of a block may be counted in its cell or the next up, so
 * the goal is either, if to stand in it is near enough. With no such cell there is no goal.
 * @type {(bot: any, targets: Point[], distance: number) => object | undefined}
 */
function goalAmong (bot, targets, distance) {
  const cells = targets.flatMap(([x, y, z]) => [Math.floor(y), Math.ceil(y)]
    .map(level => new Vec3(x, level, z))
    .filter(cell => Math.abs(feetAt(bot, cell)[1] - y) < Math.max(distance, 0.5)))
  const near = cells.map(cell => distance > 1 ? new goals.GoalNear(cell, distance - 1) : new goals.GoalExact(cell))
  return near.length > 0 ? new goals.GoalComposite(near, 'any') : undefined
}

/**
 * The route but for its start. As the library's executor does, it passes over a place into a solid
 * block that it has not dug.
 * @type {(bot: any, search: Search) => Message[]}
 */
function pointsOf (bot, { path }) {
  const dug = new Set()
  const cellOf = (/** @type {Vec3} */ point) => point.floored().toArray()
  const isFree = (/** @type {Vec3} */ point) => bot.blockAt(point).boundingBox === 'empty' || dug.has(String(cellOf(point)))
  return path.slice(1).map(({ worldPos, moveName, attributes }) => {
    const use = attributes.interactBlock && cellOf(attributes.interactBlock)
    const dig = attributes.break?.map(cellOf)
    dig?.forEach(cell => dug.add(String(cell)))
    const place = attributes.place?.filter(isFree).map(point => ({ at: cellOf(point) }))
    return { at: feetAt(bot, worldPos), label: moveName, use, dig, place }
  })
}

const coverage = () => coverageOf('@miner-org/mineflayer-baritone')

module.exports = { THINK_MILLISECONDS, coverage, createBaritone, goalAmong, limitSearches, pointsOf, prepare }
