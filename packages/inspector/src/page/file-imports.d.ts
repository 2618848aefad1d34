/** Vite copies such a file into the build, and gives its address. */
declare module '*?url' {
  const url: string;
  export default url;
}
