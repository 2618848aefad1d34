import { replayCorpus, writeCorpus } from './store.js';

// `main.js DIRECTORY SEED` writes a corpus, and `main.js DIRECTORY` replays it. Both print what they found, as JSON.

const [directory, seed] = process.argv.slice(2) as [string, string?];
const reading = await (seed === undefined ? replayCorpus(directory) : writeCorpus(directory, Number(seed)));
console.log(JSON.stringify(reading));
