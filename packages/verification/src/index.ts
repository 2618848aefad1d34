export { freePort, hasPostgres, startPostgres } from './programs/postgres.js';
