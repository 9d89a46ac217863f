import Fastify, { type FastifyBaseLogger, LogController } from 'fastify';
import { validatorCompiler, type ZodTypeProvider } from 'fastify-type-provider-zod';
import type { Config } from '../config/config.ts';
import type { Log } from '../log.ts';
import { wordProblemsPlainly } from '../plain-problems.ts';
import { codeOf, Refusal, reasonOf } from '../refusal.ts';
import { refuseCrossSiteWrites, sendSecurityHeaders } from './browser-guards.ts';
import { answerError } from './errors.ts';
import { acceptJson } from './json-body.ts';
import { describeApi } from './openapi.ts';
import type { Server } from './server-type.ts';

export async function createServer(config: Config, log: Log, sessionCookie: string): Promise<Server> {
  const loggerInstance: FastifyBaseLogger = log;
  const server = Fastify({
    loggerInstance,
    // Addresses hold search text, which is confidential.
    logController: new LogController({ disableRequestLogging: true }),
    trustProxy: config.trustedProxies.length > 0 && config.trustedProxies,
    frameworkErrors: answerError,
    routerOptions: { maxParamLength: 4096 },
  }).withTypeProvider<ZodTypeProvider>();

  wordProblemsPlainly();
  server.setValidatorCompiler(validatorCompiler);
  // Reply schemas type the handlers and describe the API. Parsing each reply again would only cost time.
  server.setSerializerCompiler(() => (reply) => JSON.stringify(reply));
  server.setErrorHandler(answerError);
  server.decorate('routeList', []);
  server.addHook('onRoute', ({ method, url }) => {
    server.routeList.push(...[method].flat().map((one) => ({ method: one, url })));
  });
  acceptJson(server);
  await sendSecurityHeaders(server, config);
  refuseCrossSiteWrites(server, config.publicUrl);
  await describeApi(server, sessionCookie);
  return server;
}

export async function listen(server: Server, { host, port }: Config): Promise<string> {
  // Outside the `try`, so that an error in a route's setup is not reported as a bad address.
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
