// mineflayer has no types for its plugins.
declare module 'mineflayer/lib/plugins/*' {
  function inject (bot: object, options?: object): void
  export = inject
}
