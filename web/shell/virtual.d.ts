declare module "virtual:tools" {
  type Load = () => Promise<{ default: import("preact").FunctionComponent }>;
  const included: Partial<Record<import("./tools.ts").Tool, Load>>;
  export default included;
}
