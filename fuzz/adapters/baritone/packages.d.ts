// The library's own types do not describe its exports.
declare module '@miner-org/mineflayer-baritone' {
  import { Vec3 } from 'vec3'

  export function loader (bot: object, options: {useCustomPhysics?: boolean}): void

  export const goals: {
    GoalExact: new (cell: Vec3) => object
    GoalNear: new (cell: Vec3, distance: number) => object
    GoalComposite: new (goals: object[], mode: 'all' | 'any') => object
  }
}
