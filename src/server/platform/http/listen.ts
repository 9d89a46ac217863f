import type { Config } from '../config/config.ts';
import { Refusal } from '../refusal.ts';
import type { Server } from './server-type.ts';

export async function listen(server: Server, { host, port }: Config): Promise<string> {
  try {
    return await server.listen({ host, port });
  } catch (error) {
    const isTaken = error instanceof Error && 'code' in error && error.code === 'EADDRINUSE';
    throw isTaken ? new Refusal('conflict', `Port ${port} is in use. Set PORT to another.`) : error;
  }
}
