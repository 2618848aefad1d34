export { hasPostgres, startPostgres } from './programs/postgres.js';
