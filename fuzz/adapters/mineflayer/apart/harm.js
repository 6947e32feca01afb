// What would hurt a player where it is.
'use strict'

const HARMS_INSIDE = /^(lava|(soul_)?fire|sweet_berry_bush|wither_rose|cactus|(soul_)?campfire|lava_cauldron)$/
const HALF_WIDTH = 0.299 // so that a mere touch does not count

/** @typedef {import('vec3').Vec3} Vec3 */

/** @type {(block: import('prismarine-block').Block, point: Vec3) => boolean} */
function harmsAt (block, point) {
  if (!HARMS_INSIDE.test(block.name)) return false
  const { lit, age, level } = block.getProperties()
  if (block.name === 'lava') return point.y - block.position.y < (8 - Number(level) % 8) / 9
  return lit !== false && !(block.name === 'sweet_berry_bush' && Number(age) === 0)
}

/**
 * The name of the block, if there is one.
 * @type {(server: import('./server').Server, feet: Vec3, treads: boolean) => string | undefined}
 */
function harmAt (server, feet, treads) {
  for (const x of [-HALF_WIDTH, HALF_WIDTH]) {
    for (const z of [-HALF_WIDTH, HALF_WIDTH]) {
      for (const y of [0.001, 0.9, 1.799]) {
        const point = feet.offset(x, y, z)
        const block = server.blockAt(point)
        if (harmsAt(block, point)) return block.name
      }
    }
  }
  return treads && server.supportOf(feet)?.name === 'magma_block' ? 'magma_block' : undefined
}

const SAFE_FALL = 3
const BREATH_TICKS = 300
const TICKS_PER_GULP = 20
const SOFTNESS = /** @type {Record<string, number>} */ ({ hay_block: 0.2, honey_block: 0.2, slime_block: 0, powder_snow: 0 })

/** What falls and drowning have left of a player's health. */
class Health {
  /** @param {number} points */
  constructor (points) {
    this.points = points
    this.peak = -Infinity
    this.air = BREATH_TICKS
  }

  /**
   * Call it after each tick. It returns what has killed the player, if anything has.
   * @type {(server: import('./server').Server, entity: any) => string | undefined}
   */
  tick (server, { position, onGround, isInWater, isInWeb }) {
    const isHeld = isInWater || isInWeb || server.isClimbable(position)
    if (onGround && !isHeld) {
      const floor = server.blockAt(position.offset(0, -0.2, 0)).name
      const fall = (this.peak - position.y) * (floor.endsWith('_bed') ? 0.5 : 1)
      this.points -= Math.max(0, Math.ceil((fall - SAFE_FALL) * (SOFTNESS[floor] ?? 1))) || 0
      if (this.points <= 0) return 'a fall'
    }
    this.peak = onGround || isHeld ? position.y : Math.max(this.peak, position.y)

    const { name, isWaterlogged } = server.blockAt(position.offset(0, 1.62, 0))
    this.air = name === 'water' || isWaterlogged ? this.air - 1 : Math.min(this.air + 4, BREATH_TICKS)
    if (this.air > -TICKS_PER_GULP) return undefined
    this.air = 0
    this.points -= 2
    return this.points <= 0 ? 'drowning' : undefined
  }
}

module.exports = { Health, harmAt }
