import { MOST_SEEDS, MUTANTS, seedThatCatches } from './mutants.js';

let caught = 0;
for (const mutant of MUTANTS) {
  const seed = await seedThatCatches(mutant);
  if (seed !== undefined) caught++;
  console.log(
    seed === undefined
      ? `MISSED  ${mutant.name}: none of ${MOST_SEEDS} seeds violates ${mutant.check}`
      : `caught  ${mutant.name}: seed ${seed} violates ${mutant.check}`,
  );
}
console.log(`mutants ${MUTANTS.length}, caught ${caught}`);
process.exitCode = caught === MUTANTS.length ? 0 : 1;
