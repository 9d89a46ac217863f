import { zipSync } from 'fflate';
import { expect, it } from 'vitest';
import { replyOf } from '#server/testing/replies.ts';
import { eventRow, graphRow } from './fixtures/gdelt-rows.ts';
import { gdelt } from './gdelt.ts';

const parse = (content) => gdelt.parse(replyOf(content));
const GAS = 'MANMADE_DISASTER_GAS_EXPLOSION';

const zipOf = (content) => Buffer.from(zipSync({ 'events.CSV': Buffer.from(content) }));

it('asks for the events and the graph beside the list, for its slot and the eight before', () => {
  const names = ['export.CSV', 'mentions.CSV', 'gkg.csv'].map((name) => `20250114101500.${name}.zip`);
  const list = names.map((name) => `10 abc http://data.gdeltproject.org/gdeltv2/${name}\n`).join('');
  const { parts } = parse(list);
  expect(parts).toHaveLength(18);
  expect(parts[0].id).toBe('20250114081500.export.CSV.zip');
  expect(parts.slice(-2)).toMatchObject(
    [names[0], names[2]].map((id) => ({ id, url: `https://news.example/${id}` })),
  );
});

it('reads an event, zipped or plain, as unverified', async () => {
  expect(parse(await gdelt.unpack(zipOf(eventRow())))).toEqual(parse(eventRow()));
  expect(parse(eventRow()).items).toMatchObject([
    {
      fields: {
        title: 'Protest reported in Lyon, France',
        event_date: '2025-01-14T10:15:00.000Z',
        unverified: true,
      },
    },
  ]);
});

it.each([
  ['a side remark', { 25: '0' }],
  ['an old event', { 1: '20240114' }],
  ['a whole country', { 51: '1' }],
  ['a figure of speech', { 26: '190', 60: 'https://news.example/town-fights-for-its-library' }],
  ['a commemoration', { 60: 'https://news.example/city-marks-anniversary-of-protests' }],
])('leaves out %s', (_, changes) => {
  expect(parse(eventRow(changes)).items).toEqual([]);
});

it('makes one event of several reports from one town and day', () => {
  expect(
    parse(eventRow() + eventRow({ 60: 'https://other.example/lyon-protest-blocks-the-port' })).items,
  ).toHaveLength(1);
});

it('needs the headline and the theme to agree, and one clear town', () => {
  const towns = '4#Paris, France#FR##48.87#2.33#2;4#Lyon, France#FR##45.75#4.85#1';
  const placesOf = (...row) => parse(graphRow(...row)).items.map((item) => item.fields.location);
  expect(placesOf('Gas explosion in Lyon', GAS, towns)).toEqual(['Lyon, France']);
  expect(placesOf('Gas explosion hurts two', GAS, towns)).toEqual([]);
  expect(placesOf('Explosion of colour in Lyon', 'ARTS')).toEqual([]);
  expect(placesOf('Lyon elects a mayor', GAS)).toEqual([]);
});

it('counts a broken row, and refuses a file that is cut off', async () => {
  expect(parse(`debris\n${eventRow()}`).warnings).toEqual(['1 of 2 rows could not be read.']);
  expect(() => parse(eventRow() + eventRow().slice(0, 30))).toThrow(/cut off/);
  const zip = zipOf(eventRow());
  for (let length = 4; length < zip.length - 2; length++)
    await expect(gdelt.unpack(zip.subarray(0, length))).rejects.toThrow(/cut off/);
});

it('refuses a zip bomb, also one that understates its size', async () => {
  const withDeclaredSize = (size) => {
    const zip = zipOf(Buffer.alloc(2 ** 20));
    zip.writeUInt32LE(size, zip.indexOf('PK\x01\x02') + 24);
    return zip;
  };
  await expect(gdelt.unpack(withDeclaredSize(101 * 2 ** 20))).rejects.toThrow(/larger than 100 MB/);
  await expect(gdelt.unpack(withDeclaredSize(100))).rejects.toThrow(/broken/);
});
