// The little of Node.js that the build's scripts use. Its full types would leak into web/, which shares tsconfig.json.

declare module "node:child_process" {
  export function execFileSync(file: string, args: string[], options: { encoding: "utf8"; stdio: "pipe" }): string;
}

declare module "node:crypto" {
  export function createHash(algorithm: string): { update(data: Uint8Array | string): { digest(encoding: "hex"): string } };
}

declare module "node:fs" {
  export function mkdirSync(path: string, options: { recursive: true }): void;
  export function readFileSync(path: string): Uint8Array<ArrayBuffer>;
  export function readFileSync(path: string, encoding: "utf8"): string;
  export function readdirSync(path: string, options: { withFileTypes: true }): { name: string; isDirectory(): boolean }[];
  export function rmSync(path: string): void;
  export function writeFileSync(path: string, data: Uint8Array | string): void;
}

declare module "node:process" {
  export const argv: string[];
  export const env: Record<string, string | undefined>;
}
