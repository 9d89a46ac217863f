import Fastify, { type FastifyBaseLogger, LogController } from 'fastify';
import { validatorCompiler, type ZodTypeProvider } from 'fastify-type-provider-zod';
import type { Config } from '../config/config.ts';
import type { Log } from '../log.ts';
import { wordProblemsPlainly } from '../plain-problems.ts';
import { answerError } from './errors.ts';
import { acceptJson } from './json-body.ts';
import { type Credentials, describeApi } from './openapi.ts';
import { refuseCrossSiteWrites } from './same-origin.ts';
import { sendSecurityHeaders } from './security-headers.ts';
import type { Server } from './server-type.ts';

export async function createServer(config: Config, log: Log, credentials: Credentials): Promise<Server> {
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
  await describeApi(server, credentials);
  return server;
}
