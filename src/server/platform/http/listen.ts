import type { Config } from '../config/config.ts';
import { codeOf, reasonOf } from '../reason.ts';
import { Refusal } from '../refusal.ts';
import type { Server } from './server-type.ts';

export async function listen(server: Server, { host, port }: Config): Promise<string> {
  // Apart, so that a fault in setting the routes up is not blamed on the address.
  await server.ready();
  try {
    return await server.listen({ host, port });
  } catch (error) {
    if (codeOf(error) === 'EADDRINUSE')
      throw new Refusal('conflict', `Port ${port} is in use. Set PORT to another.`);
    throw new Refusal(
      'invalid',
      `The server can't listen on HOST ${host} and PORT ${port}: ${reasonOf(error)}`,
    );
  }
}
