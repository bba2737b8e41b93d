// Prism's core has the same interface as the whole package, without its languages and plug-ins.
declare module "prismjs/components/prism-core.js" {
  import Prism from "prismjs";
  export default Prism;
}
