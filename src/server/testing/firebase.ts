/** The test vector that Google publishes with firebase/scrypt. */
export const FIREBASE_VECTOR = {
  signerKey: 'jxspr8Ki0RYycVU8zykbdLGjFQ3McFUH0uiiTvC8pVMXAn210wjLNmdZJzxUECKbm0QsEmYUSDzZvpjeJ9WmXA==',
  saltSeparator: 'Bw==',
  rounds: 8,
  memCost: 14,
  salt: '42xEC+ixf3L2lw==',
  password: 'user1password',
  hash: 'lSrfV15cpx95/sZS2W9c9Kp6i/LVgQNDNC/qzrCnh1SAyZvqmZqAjTdn3aoItz+VHjoZilo78198JAdRuid5lQ==',
};

/** As the Firebase console shows a project's password hash parameters. */
export function hashConfigOf({ signerKey, saltSeparator, rounds, memCost }: typeof FIREBASE_VECTOR): string {
  return `hash_config {
  algorithm: SCRYPT,
  base64_signer_key: ${signerKey},
  base64_salt_separator: ${saltSeparator},
  rounds: ${rounds},
  mem_cost: ${memCost},
}`;
}
