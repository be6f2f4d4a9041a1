// node build.mjs OUTDIR: writes the files that the server embeds, each with a gzip copy.
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import { build } from "esbuild";
import { parse } from "yaml";

const here = fileURLToPath(new URL(".", import.meta.url));
const [outdir] = process.argv.slice(2);
if (!outdir) {
  console.error("usage: node build.mjs OUTDIR");
  process.exit(2);
}

const { outputFiles } = await build({
  absWorkingDir: here,
  entryPoints: { app: "src/main.tsx", phone: "src/phone/main.tsx" },
  outdir: "out",
  write: false,
  bundle: true,
  minify: true,
  charset: "utf8",
  format: "esm",
  target: ["chrome111", "firefox115", "safari16"],
  jsx: "automatic",
  jsxImportSource: "preact",
});
const files = new Map(outputFiles.map((file) => [basename(file.path), file.contents]));

for (const name of ["index.html", "phone.html", "icon.svg"]) {
  files.set(name, await readFile(join(here, "public", name)));
}

const api = parse(await readFile(join(here, "../api/openapi.yaml"), "utf8"), {
  merge: true,
  maxAliasCount: -1,
});
delete api["x-parts"];
files.set("openapi.json", JSON.stringify(api));

// By call, the names that its query and its body take, where any of them is optional.
const names = {};
for (const [path, operations] of Object.entries(api.paths)) {
  for (const [method, { parameters = [], requestBody }] of Object.entries(operations)) {
    const query = parameters.filter((one) => one.in === "query");
    const { properties = {}, required } = requestBody?.content["application/json"]?.schema ?? {};
    const body = Object.keys(properties);
    names[`${method.toUpperCase()} ${path}`] = {
      query: query.some((one) => !one.required) ? query.map((one) => one.name) : undefined,
      body: required?.length < body.length ? body : undefined,
    };
  }
}
files.set("names.json", JSON.stringify(names));

await mkdir(outdir, { recursive: true });
for (const [name, content] of files) {
  await writeFile(join(outdir, name), content);
  await writeFile(join(outdir, `${name}.gz`), gzipSync(content, { level: 9 }));
}
