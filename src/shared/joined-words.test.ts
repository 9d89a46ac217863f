import { expect, test } from 'vitest';
import { createPhraseIndex } from './phrase-index.ts';
import { holdsPhrase, wordsOf } from './words.ts';

function isFound(keyword, headline) {
  const index = createPhraseIndex();
  index.add(wordsOf(keyword), keyword);
  const found = index.foundIn(wordsOf(headline)).length > 0;
  expect(holdsPhrase(wordsOf(headline), wordsOf(keyword))).toBe(found);
  return found;
}

test.each([
  ['هجوم', 'الهجوم على الميناء'],
  ['اليمن', 'انفجار باليمن'],
  ['العراق', 'مساعدات للعراق'],
  ['إيران', 'العراق وايران'],
  ['هجوم سيبراني', 'تفاصيل الهجوم السيبراني'],
  ['شبكة', 'اختراق شبكتها'],
  ['مصر', 'في مِصْر'],
  ['نفط', 'أسعار النفط'],
  ['الحوثي', 'هجوم للحوثيين'],
  ['مسلح', 'مسلحون يهاجمون قرية'],
  ['LockBit', 'أكيرا وLockBit'],
  ['חיפה', 'פיצוץ בחיפה'],
  ['סייבר', 'וכשהסייבר תוקף'],
  ['הממשלה', 'מכתב לממשלה'],
  ['גז', 'מחיר הגז'],
  ['랜섬웨어', '랜섬웨어가 병원을 공격'],
  ['서울', '서울에서는 정전'],
  ['북한 해커', '북한의 해커들이 침투'],
  ['LockBit', 'LockBit이 돌아왔다'],
  ['ঢাকা', 'ঢাকায় বন্যা'],
  ['ኢትዮጵያ', 'በኢትዮጵያ ድርቅ'],
  ['თბილისი', 'აქცია თბილისში'],
  ['சென்னை', 'சென்னையில் மழை'],
  ['ລາວ', 'ປະເທດລາວມີນໍ້າຖ້ວມ'],
  ['VPN', 'サーバーVPNに脆弱性'],
  ['İstanbul', "İstanbul'da deprem"],
])('%s is found in "%s"', (keyword, headline) => {
  expect(isFound(keyword, headline)).toBe(true);
});

test.each([
  ['Oman', 'Woman held in Romania'],
  ['Иран', 'Тирана'],
  ['مصر', 'مصرف جديد'],
  ['البحر', 'زيارة البحرين'],
  ['عمان', 'نعمان يستقيل'],
  ['שר', 'מחיר בשר'],
  ['סין', 'בסיני'],
  ['이란', '전쟁이란 무엇인가'],
  ['인도', '인도네시아 지진'],
])('%s is not found inside a longer word in "%s"', (keyword, headline) => {
  expect(isFound(keyword, headline)).toBe(false);
});
