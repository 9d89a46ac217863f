import { describe, expect, test } from 'vitest';
import { readEntry } from './catalogue-entry.ts';
import { lookUpsOf } from './evidence.ts';
import { lookUpsOfHeadline } from './headlines.ts';
import { createProductFinder } from './product-finder.ts';

/** Products and entries are written 'vendor | name', and an entry may have '| description' too. */
function confidence(product, lookUps, otherNames?) {
  const [vendor, name] = product.split('|').map((part) => part.trim());
  const { add, find } = createProductFinder();
  add({ watch: { vendor, name, otherNames } });
  return find(lookUps)[0]?.confidence ?? 'none';
}

function entry(text) {
  const [vendor, product, description = ''] = text.split('|').map((part) => part.trim());
  return lookUpsOf(readEntry({ vendor, product, description, name: '' }));
}

function check(name, rows) {
  describe(name, () => {
    test.each(rows)('%s against %s is %s', (product, listed, expected) => {
      expect(confidence(product, entry(listed))).toBe(expected);
    });
  });
}

check('a name is read past its details', [
  ['Microsoft | Exchange Server 2019', 'Microsoft | Exchange Server', 'strong'],
  ['Microsoft | Windows 11', 'Microsoft | Windows', 'strong'],
  ['Mozilla | Mozilla Firefox (x64 en-US)', 'Mozilla | Firefox', 'strong'],
  ['Corvane | Relay Professional Plus 2031 - de-de', 'Corvane | Relay', 'strong'],
  ['Corvane | Relay® Harbour Edition v4.2.1 SP3 for Windows', 'Corvane | Relay', 'strong'],
  ['Corvane | Relay 8 Update 351 (64-bit)', 'Corvane | Relay Server', 'strong'],
  ['Corvane | Mail Hub', 'Corvane | MailHub', 'strong'],
  ['Corvane | Relay 1', 'Corvane | Relay 2', 'strong'],
  ['Apache | Log4j', 'Apache | Log4j2', 'strong'],
  ['Corvane | 4Sight 2', 'Corvane | 4Sight', 'strong'],
]);

check('a vendor may be repeated, former, missing or someone else', [
  ['Corvane Technologies, Inc. | Corvane Relay', 'Corvane Networks | Relay', 'strong'],
  ['Broadcom | vCenter Server', 'VMware | vCenter Server', 'strong'],
  ['Zimbra | Zimbra 9', 'Synacor | Zimbra Collaboration Suite (ZCS)', 'strong'],
  ['MobileIron | Core', 'Ivanti | Endpoint Manager Mobile (EPMM)', 'strong'],
  [' | Corvane Relay 4', 'Corvane | Relay', 'strong'],
  [' | Relay 4', 'Corvane | Relay', 'possible'],
  ['Ana Example | Quillon 19.00 (x64)', 'Quillon | Quillon', 'strong'],
  ['Quillon | Community Edition', 'Quillon | Core', 'strong'],
  ['Ledgerwick | MailHub', 'Corvane | MailHub', 'possible'],
  ['Ledgerwick | MailHub archiver', 'Corvane | MailHub', 'possible'],
  ['Quillon CMS | Quillon', 'Quillon CMS | Quillon CMS', 'strong'],
  ['Ledgerwick | Relay', 'Corvane | Relay', 'none'],
  ['Cisco | IOS', 'Apple | iOS', 'none'],
]);

check('packages and files are named for their project', [
  ['Debian | quillon-common 1:2.4.1-3+deb12u1', 'Quillon | Quillon', 'strong'],
  ['Red Hat, Inc. | relay-2.4.57-5.el9.x86_64', 'Corvane | Relay', 'possible'],
  ['Ubuntu Developers <list@example.com> | librelay3:amd64', 'Corvane | Relay', 'possible'],
  ['Debian | file', 'Corvane | File Relay | Anyone can read a file.', 'none'],
  [' | lib/log4j-core-2.14.1.jar', 'Apache | Log4j2', 'possible'],
  [' | pkg:maven/com.corvane.tools/relay-core@2.5', 'Corvane | Relay', 'strong'],
  [' | cpe:2.3:a:corvane:mail_hub:5.1', 'Corvane | Mail Hub', 'strong'],
]);

check('a package may run names together, or only be named for a product', [
  [' | quillonmail 1.6.1', 'Quillon | Webmail', 'possible'],
  [' | quillonchat 1.6.1', 'Quillon | Webmail', 'none'],
  [' | linux-firmware', 'Linux | Kernel', 'possible'],
  [' | linux-image-6.1.0-13-amd64', 'Linux | Kernel', 'strong'],
  ['Corvane | xr-700-firmware', 'Corvane | XR-700 Router', 'strong'],
]);

check('a client is not its server', [
  ['Corvane | Relay Professional 12', 'Corvane | Relay Server', 'possible'],
  ['Corvane | Relay Server 12', 'Corvane | Relay Client', 'possible'],
  ['Corvane | Relay Server Professional', 'Corvane | Relay Server', 'strong'],
]);

check('a name that is copied from the catalogue gets its entries', [
  ['Corvane Inc. | Multiple Products', 'Corvane | Multiple Products | Corvane Relay leaks keys.', 'strong'],
  ['Corvane | Multiple Routers', 'Corvane | Multiple Routers', 'strong'],
  ['Zoho | ManageEngine', 'Zoho | ManageEngine', 'strong'],
  ['Ledgerwick | Multiple Products', 'Corvane | Multiple Products', 'none'],
]);

check('an appliance has the flaws of its operating system', [
  ['Fortinet | FortiGate-60F', 'Fortinet | FortiOS and FortiProxy', 'strong'],
  ['Fortinet | FortiGate-60F', 'Fortinet | FortiWeb', 'none'],
  ['Palo Alto | PA-440', 'Palo Alto Networks | PAN-OS', 'strong'],
  ['Cisco | Catalyst 3850', 'Cisco | IOS XE', 'possible'],
]);

check('the catalogue lists, abbreviates and describes', [
  ['Corvane | Beacon', 'Corvane | Relay, Beacon, and Mail Hub', 'strong'],
  ['Corvane | SMH 400', 'Corvane | Secure Mail Hub (SMH) Appliance', 'strong'],
  ['Corvane | Tern MH', 'Corvane | Tern Mail Hub (MH)', 'strong'],
  ['Corvane | Tern SMH', 'Corvane | Tern Secure Mail Hub', 'possible'],
  ['Corvane | Tern Secure Mail Hub', 'Corvane | Tern SMH', 'possible'],
  ['Cisco | Threat Defense', 'Cisco | Firepower Threat Defense', 'possible'],
  ['Corvane | Lantern', 'Corvane | Beacon (formerly Lantern)', 'strong'],
  ['Corvane | Beacon', 'Corvane | Multiple Products | Corvane Relay and Beacon leak keys.', 'strong'],
  ['Corvane | Mail Hub', 'Corvane | Multiple Products | Corvane Relay and Beacon leak keys.', 'none'],
  ['Corvane | Mail Hub', 'Corvane | Multiple Products | Anyone can sign in.', 'possible'],
  ['Corvane | XR-700', 'Corvane | Routers | Anyone can sign in.', 'possible'],
  ['Corvane | Beacon', 'Corvane | Relay | Anyone who can reach Beacon can sign in.', 'possible'],
  ['Corvane | Beacon', 'Tarn | Engine | It is used by Corvane Beacon.', 'possible'],
  ['Corvane | Relay', 'Corvane | Relay Web UI', 'strong'],
]);

check('a sibling or a longer name is never strong', [
  ['Corvane | Relay', 'Corvane | Relay Mobile', 'possible'],
  ['Corvane | Relay Mobile', 'Corvane | Relay', 'possible'],
  ['Corvane | Relay Admin Center', 'Corvane | Relay', 'none'],
  ['Corvane | Relay Mobile', 'Corvane | Relay Desktop', 'none'],
  ['Corvane | XR-700', 'Corvane | XR-7000 Router | Corvane XR-7000 routers leak keys.', 'none'],
  ['Corvane | XR700W', 'Corvane | XR-700 Router', 'possible'],
  ['Cisco | IOS 15.2', 'Cisco | IOS XR | Cisco IOS XR leaks keys.', 'none'],
  ['Quillon | Quillon 6', 'Quillon | Gallery Plugin', 'possible'],
]);

test.each([
  [['Ledgerwick Transfer'], 'strong'],
  ['Ledgerwick Transfer', 'strong'],
  [{ transfer: 1 }, 'none'],
])('the other names %j match as %s', (otherNames, expected) => {
  expect(confidence('Corvane | File mover', entry('Ledgerwick | Transfer'), otherNames)).toBe(expected);
});

test.each([
  ['Microsoft | Exchange Server 2019', 'Microsoft patches Exchange', 'strong'],
  ['Microsoft | Exchange Server 2019', 'Attacks on Exchange Server go on', 'possible'],
  ['Microsoft | Exchange Server 2019', 'Stock exchange closes early', 'none'],
  ['Mozilla | Mozilla Firefox (x64 en-US)', 'Firefox flaw is under attack', 'possible'],
  ['Fortinet | FortiGate 60F', 'Fortinet mends FortiOS', 'strong'],
  ['Fortinet | FortiGate 60F', 'FortiOS flaw is under attack', 'possible'],
  ['Broadcom | vCenter Server 8', 'VMware mends vCenter', 'strong'],
  ['Synacor | ZCS 9', 'Zimbra servers are under attack', 'possible'],
  ['Quillon | Quillon 10', 'Quillon sites are defaced', 'strong'],
  ['Cisco | IOS 15.2', 'Cisco mends IOS XR', 'none'],
  ['Cisco | Adaptive Security Appliance', 'ASA bans an advertisement', 'none'],
  ['Corvane | XR-700', 'Corvane recalls the XR-900', 'none'],
  ['Corvane | Relay', 'Corvane mends Relay SDK', 'possible'],
  [' | Corvane Relay 4', 'Relay race is put off', 'none'],
])('%s in the headline "%s" is %s', (product, headline, expected) => {
  expect(confidence(product, lookUpsOfHeadline(headline))).toBe(expected);
});

test('an entry is compared only with the products that share a name with it', () => {
  const others = Array.from({ length: 2000 }, (_, at) => ({
    watch: { vendor: 'Corvane', name: `Tool${at.toString(36)}x`.replace(/\d/g, 'q') },
  }));
  const { add, find } = createProductFinder();
  for (const product of [...others, { watch: { vendor: 'Corvane', name: 'Relay' } }]) add(product);
  const compared = new Set();
  const counting = entry('Corvane | Relay | Corvane Relay lets any tool sign in.').map(
    ({ shelves, seek }) => ({
      shelves,
      seek: () =>
        seek().map(({ key }) => ({
          key,
          judge: (reading) => void compared.add(reading.entered ?? reading.words[0]),
        })),
    }),
  );
  find(counting);
  expect([...compared]).toEqual(['Relay', 'relay']);
});
