// The same class as in 'rxjs', whose index loads over 200 files and would double the time to import the runtime.
export { Observable } from 'rxjs/internal/Observable';
