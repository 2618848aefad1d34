/** The path of the built script that a query thread runs. The package's manifest names it under `imports`. */
export function workerScript(): string {
  return process
    .getBuiltinModule('node:module')
    .createRequire(import.meta.url)
    .resolve('#query-thread');
}
