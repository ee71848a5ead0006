// Loads the very files that the site ships, as a page does: plain scripts that share their top-level names.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { runInThisContext } from "node:vm";

const TEMPLATES = fileURLToPath(new URL("../../site_templates/", import.meta.url));
const DISCIPLINES = fileURLToPath(new URL("../../generator/disciplines/", import.meta.url));

/** Run a shared folder's scripts, and then those in each game's own folder of that name. */
export function load(name) {
  const folders = [".", ...readdirSync(TEMPLATES)].map((home) => join(TEMPLATES, home, name)).filter(existsSync);
  for (const folder of folders) {
    for (const file of readdirSync(folder).filter((one) => one.endsWith(".js"))) {
      const filename = join(folder, file);
      runInThisContext(readFileSync(filename, "utf8"), { filename });
    }
  }
}

for (const name of ["rules", "rivals", "analysis"]) load(name);

/** Each script's one name, such as `rules` or `rivals`. */
export const site = new Proxy({}, { get: (_, name) => runInThisContext(name) });

// A site gets each game's numbers from the build, which reads these same files.
for (const folder of readdirSync(DISCIPLINES)) {
  const file = join(DISCIPLINES, folder, "numbers.json");
  if (existsSync(file)) site.games.register(folder.replaceAll("_", "-"), { sheet: JSON.parse(readFileSync(file)) });
}
