import { isPermitted, tilesOf } from '#server/platform/config/tiles.ts';
import type { HostRules } from '#server/platform/outbound/host-rules.ts';
import { Refusal } from '#server/platform/refusal.ts';
import type { TileChoice } from '#shared/api/settings.ts';

/** Such a layer would be left out anyway. This tells the admin why. */
export function checkTilesArePermitted(choice: TileChoice, rules: HostRules): void {
  const { imagery, names } = tilesOf(choice);
  const barred = [imagery, names].find((layer) => layer && !isPermitted(layer, rules));
  if (!barred) return;
  const { host } = new URL(barred.url);
  throw new Refusal('invalid', `The portal is offline, and ${host} is not in WATCHFLOOR_ALLOW_HOSTS.`);
}
