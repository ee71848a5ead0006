// Loads the very files that the site ships, as a page does: plain scripts that share their top-level names.
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { runInThisContext } from "node:vm";

for (const name of ["rules", "rivals", "analysis"]) {
  const folder = new URL(`../../site_templates/${name}/`, import.meta.url);
  for (const file of readdirSync(folder).filter((one) => one.endsWith(".js"))) {
    const filename = fileURLToPath(new URL(file, folder));
    runInThisContext(readFileSync(filename, "utf8"), { filename });
  }
}

/** Each script's one name, such as `rules` or `rivals`. */
export const site = new Proxy({}, { get: (_, name) => runInThisContext(name) });
