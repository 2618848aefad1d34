export { type BasicHttpOptions, enableBasicHttp } from './basic-http/enable.js';
export { HttpError } from './http/errors.js';
export { type FetchHandler, type Handler, createHandler } from './server/handler.js';
export type { Access, Assets, HandlerOptions, HttpMember, HttpShard } from './http/options.js';
export { type HttpServer, type ServeOptions, serve } from './server/serve.js';
export type { Grant, WebSocketOptions } from './websocket/options.js';
export { type WebSocketServer, serveWebSocket } from './websocket/serve-websocket.js';
