import type { Db } from '#server/platform/database/engine.ts';
import type { Server } from '#server/platform/http/server-type.ts';
import { productAnswers, productQuestion } from '#shared/api/product-answers.ts';
import { answersOf } from './answers.ts';

export function addProductAnswerRoutes(server: Server, db: Db): void {
  server.post(
    '/api/products/preview',
    {
      schema: {
        summary: 'Which known-exploited vulnerabilities each product would match. Stores nothing',
        body: productQuestion,
        response: { 200: productAnswers },
      },
    },
    (request) => answersOf(db, request.body.products),
  );
}
