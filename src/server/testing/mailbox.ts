import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import PostalMime, { type Email } from 'postal-mime';
import { SMTPServer } from 'smtp-server';
import { onTestFinished } from 'vitest';

const SMTP_PASSWORD = 'p@ss word';

export interface Mailbox {
  /** For `SMTP_URL`. */
  url: string;
  mails: (Email & { recipients: string[] })[];
  /** While true, every message is put off with a 451. */
  isBusy: boolean;
  /** While set, every message is refused with a 550 and these words. */
  refusal?: string;
  /** While set, the server wants this password, and not the one in `url`. */
  password?: string;
  /** A message is in `mails` at once, but its sender gets no answer until this resolves. */
  hold?: Promise<void>;
}

/** A real mail server on loopback that asks for a password, closed when the test ends. */
export async function startMailbox(): Promise<Mailbox> {
  const mailbox: Mailbox = { url: '', mails: [], isBusy: false };
  const server = new SMTPServer({
    disabledCommands: ['STARTTLS'],
    disableReverseLookup: true,
    closeTimeout: 100,
    onAuth: ({ username, password }, _session, done) =>
      password === (mailbox.password ?? SMTP_PASSWORD)
        ? done(null, { user: username })
        : done(new Error('Wrong password')),
    async onData(stream, { envelope }, done) {
      const mail = await PostalMime.parse(await buffer(stream));
      if (mailbox.isBusy) return done(Object.assign(new Error('Try later'), { responseCode: 451 }));
      if (mailbox.refusal) return done(Object.assign(new Error(mailbox.refusal), { responseCode: 550 }));
      mailbox.mails.push({ ...mail, recipients: envelope.rcptTo.map(({ address }) => address) });
      await mailbox.hold;
      done();
    },
  });
  const listener = server.listen(0, '127.0.0.1');
  await once(listener, 'listening');
  onTestFinished(() => new Promise<void>((resolve) => server.close(resolve)));

  const { port } = listener.address() as AddressInfo;
  mailbox.url = `smtp://portal:${encodeURIComponent(SMTP_PASSWORD)}@127.0.0.1:${port}`;
  return mailbox;
}
