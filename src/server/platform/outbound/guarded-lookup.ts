import { lookup } from 'node:dns';
import type { LookupFunction } from 'node:net';
import { objectionToAddresses } from './host-rules.ts';
import { RequestFailure } from './request-failure.ts';

/** Checks the very addresses that the socket then uses, so a name can't change between check and use. */
export const guardedLookup: LookupFunction = (hostname, options, callback) => {
  lookup(hostname, options, (error, found, family) => {
    if (error) return callback(error, found, family);
    const addresses = typeof found === 'string' ? [found] : found.map((entry) => entry.address);
    const objection = objectionToAddresses(hostname, addresses);
    callback(objection ? new RequestFailure(objection) : null, found, family);
  });
};

/** A proxy looks names up itself, so ours is a check beforehand. A name that only it knows is left to it. */
export function refusePrivateName(hostname: string): Promise<void> {
  return new Promise((resolve, reject) => {
    guardedLookup(hostname, { all: true }, (error) =>
      error instanceof RequestFailure ? reject(error) : resolve(),
    );
  });
}
