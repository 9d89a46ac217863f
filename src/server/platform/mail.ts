import type { Transporter } from 'nodemailer';
import { oneLine } from '#shared/text.ts';
import type { Config } from './config/config.ts';
import { quotable, RequestFailure } from './outbound/failures.ts';
import { ShuttingDown } from './outbound/outbound.ts';
import { reasonOf } from './refusal.ts';
import { SECOND } from './time.ts';

const TIMEOUTS = { connectionTimeout: 10 * SECOND, greetingTimeout: 10 * SECOND, socketTimeout: 30 * SECOND };

export interface MailAttachment {
  filename: string;
  contentType: string;
  content: Buffer;
}

export interface MailContent {
  subject: string;
  text: string;
  html?: string;
  attachments?: MailAttachment[];
}

interface Letter extends MailContent {
  to: string;
  /** Becomes the Message-ID. A retry passes the same one, so that mailboxes can recognise a repeat. */
  id?: string;
}

export interface Mail {
  /** Throws `RequestFailure` when the mail server does not take it. */
  send(letter: Letter): Promise<void>;
  /** Stops waiting for the mails under way, which then throw `ShuttingDown`. */
  close(): void;
}

export function createMail(smtp: Config['smtp'], productName: () => Promise<string>): Mail | null {
  if (!smtp) return null;
  const url = new URL(smtp.url);
  for (const [name, milliseconds] of Object.entries(TIMEOUTS)) {
    if (!url.searchParams.has(name)) url.searchParams.set(name, String(milliseconds));
  }
  const domain = smtp.from.replace(/^.*@|>$/g, '');
  const underWay = new Set<(reason: Error) => void>();
  let transport: Transporter | undefined;

  const deliver = async ({ to, id, subject, text, html, attachments }: Letter): Promise<void> => {
    const from = smtp.from.includes('<') ? smtp.from : { name: await productName(), address: smtp.from };
    const { createTransport } = await import('nodemailer');
    transport ??= createTransport(url.href);
    try {
      await transport.sendMail({
        from,
        to: { name: '', address: to },
        // Mail programs decode `=?…?=` (RFC 2047) wherever it stands.
        subject: oneLine(subject).replaceAll('=?', '= ?'),
        text,
        html,
        attachments,
        messageId: id && `<${id}@${domain}>`,
        // RFC 3834: no out-of-office replies.
        headers: { 'Auto-Submitted': 'auto-generated' },
      });
    } catch (error) {
      const reason = quotable(reasonOf(error), [url.password]);
      throw new RequestFailure(`The mail server ${url.host} did not take the message: ${reason}`, {
        isPermanent: isRefusedForGood(error),
      });
    }
  };

  return {
    send: (letter) =>
      new Promise((resolve, reject) => {
        underWay.add(reject);
        deliver(letter)
          .then(resolve, reject)
          .finally(() => underWay.delete(reject));
      }),
    close() {
      for (const reject of underWay) reject(new ShuttingDown());
    },
  };
}

/**
 * RFC 5321 §4.2.1: a reply of 5xx is final, and one of 4xx may pass. But 53x is about the login (RFC 4954 §6), not the
 * message, which should still go out once an admin has put the password right.
 */
function isRefusedForGood(error: unknown): boolean {
  const code = error instanceof Error && 'responseCode' in error ? Number(error.responseCode) : 0;
  return code >= 500 && Math.floor(code / 10) !== 53;
}
