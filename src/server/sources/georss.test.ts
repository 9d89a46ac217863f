import { expect, it } from 'vitest';
import { replyOf } from '#server/testing/replies.ts';
import { readFixture } from './fixtures/read-fixture.ts';
import { georss } from './georss.ts';

const fieldsWith = (old, text) =>
  georss.parse(replyOf(readFixture('georss.xml').replace(old, text))).items[0].fields;
const gml = (shape) => `<where:where>${shape}</where:where>`;

it.each([
  '<where:point>11 21 300</where:point>',
  '<where:line>10 20 11 21 12 23</where:line>',
  '<where:polygon>10 20 12 20 12 22 10 20</where:polygon>',
  '<where:box>10 20 12 22</where:box>',
  '<where:circle>11 21 500</where:circle>',
  gml('<g:Point><g:pos>11 21</g:pos></g:Point>'),
  gml('<g:LineString><g:posList>10 20 11 21 12 23</g:posList></g:LineString>'),
  gml(
    '<g:Polygon><g:exterior><g:posList srsDimension="3">10 20 0 12 22 0 10 22 0</g:posList></g:exterior></g:Polygon>',
  ),
  gml('<g:Envelope><g:lowerCorner>10 20</g:lowerCorner><g:upperCorner>12 22</g:upperCorner></g:Envelope>'),
  '<geo:lat>11</geo:lat><geo:long>21</geo:long>',
  '<geo:Point><geo:lat>11</geo:lat><geo:long>21</geo:long></geo:Point>',
])('reads %s', (shape) => {
  expect(fieldsWith(/<where:point>.*/, shape)).toMatchObject({ latitude: 11, longitude: 21 });
});

it.each([
  ['Bushfire at Red Hill', { category: 'Fire', severity: null, level: 'moderate' }],
  ['Red flood alert', { category: 'Hydrological', level: 'extreme' }],
  ['M 6.1 - Offshore', { category: 'Geological', level: 'severe', magnitude: 6.1 }],
  ['Crash on the M6', { category: 'Traffic incident', severity: null }],
  ['M6 closed after crash', { category: 'Traffic incident', severity: null }],
  ['Village fair', { category: 'Other' }],
])('classifies "%s", and leaves the source to be named', (title, expected) => {
  const fields = fieldsWith('Invented bushfire at Red Hill', title);
  expect(fields).toMatchObject(expected);
  expect(fields).not.toHaveProperty('source');
});
