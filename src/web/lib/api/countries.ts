import type { Advice } from '#shared/api/advice.ts';
import type { CountryReport, TripBrief } from '#shared/api/countries.ts';
import type { Page } from '#shared/api/replies.ts';
import { request } from './request.ts';

export const countriesApi = {
  country: (code: string): Promise<CountryReport> => request('GET', `/countries/${encodeURIComponent(code)}`),
  tripBrief: (id: string): Promise<TripBrief> => request('GET', `/trips/${encodeURIComponent(id)}/brief`),
  /** Four governments and 250 countries fit in the longest page. */
  allAdvice: (): Promise<Page<Advice>> => request('GET', '/advice', { query: { limit: 1000 } }),
};
