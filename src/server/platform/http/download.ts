import type { Readable } from 'node:stream';
import type { FastifyReply } from 'fastify';

/** The name may come from a user, so it is sent percent-encoded (RFC 6266) beside a plain stand-in. */
export function attachmentHeader(name: string): string {
  const plain = name.replace(/[^\w.-]+/g, '_');
  const encoded = encodeURIComponent(name.toWellFormed()).replace(
    /['()*]/g,
    (mark) => `%${mark.charCodeAt(0).toString(16)}`,
  );
  return `attachment; filename="${plain}"; filename*=UTF-8''${encoded}`;
}

export function sendDownload(
  reply: FastifyReply,
  name: string,
  type: string,
  text: string | Readable,
): FastifyReply {
  return reply
    .header('content-disposition', attachmentHeader(name))
    .type(`${type}; charset=utf-8`)
    .send(text);
}
