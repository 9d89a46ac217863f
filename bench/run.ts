// Usage: npm run bench [-- scenario...]
import { runScenario } from './harness.ts';
import { supplierMatching } from './supplier-matching.ts';

const SCENARIOS = [supplierMatching];

const names = SCENARIOS.map(({ name }) => name);
const chosen = process.argv.length > 2 ? process.argv.slice(2) : names;
const unknown = chosen.find((name) => !names.includes(name));
if (unknown) throw new Error(`There is no scenario "${unknown}". Choose from ${names.join(', ')}.`);

for (const scenario of SCENARIOS.filter(({ name }) => chosen.includes(name))) {
  console.log(scenario.name);
  for (const { name, value, unit = '', limit } of await runScenario(scenario)) {
    const isMissed = limit !== undefined && !(value < limit);
    const verdict = limit === undefined ? '' : `${isMissed ? 'MISSED' : 'met'}: under ${limit} ${unit}`;
    console.log(`  ${name.padEnd(32)}${value.toFixed(0).padStart(7)} ${unit.padEnd(4)}${verdict}`);
    if (isMissed) process.exitCode = 1;
  }
}
