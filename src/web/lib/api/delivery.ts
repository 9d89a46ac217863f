import type { Brief, BriefQuery } from '#shared/api/briefs.ts';
import type {
  Channel,
  ChannelChanges,
  Delivery,
  NewChannel,
  Notifications,
  Outcome,
  PreferenceChanges,
  SavedChannel,
} from '#shared/api/delivery.ts';
import type { Chain, ChainChanges, NewChain } from '#shared/api/escalation.ts';
import type { Page } from '#shared/api/replies.ts';
import { at, get, post, type Range, request } from './request.ts';

export const deliveryApi = {
  channels: (): Promise<Page<Channel>> => get('/channels'),
  addChannel: (body: NewChannel, key: string): Promise<SavedChannel> => post('/channels', body, { key }),
  changeChannel: (id: string, body: ChannelChanges): Promise<SavedChannel> =>
    request('PATCH', at`/channels/${id}`, { body }),
  deleteChannel: (id: string): Promise<void> => request('DELETE', at`/channels/${id}`),
  testChannel: (id: string): Promise<Outcome> => request('POST', at`/channels/${id}/test`, { slow: true }),
  chains: (): Promise<Page<Chain>> => get('/escalation-chains'),
  addChain: (body: NewChain, key: string): Promise<Chain> => post('/escalation-chains', body, { key }),
  changeChain: (id: string, body: ChainChanges): Promise<Chain> =>
    request('PATCH', at`/escalation-chains/${id}`, { body }),
  deleteChain: (id: string): Promise<void> => request('DELETE', at`/escalation-chains/${id}`),
  deliveries: (query: Range): Promise<Page<Delivery>> => get('/deliveries', query),
  notifications: (): Promise<Notifications> => get('/notifications'),
  savePreferences: (body: PreferenceChanges): Promise<Notifications> =>
    request('PUT', '/notifications', { body }),
  testOwnEmail: (): Promise<Outcome> => request('POST', '/notifications/test', { slow: true }),
  ownDeliveries: (query: Range): Promise<Page<Delivery>> => get('/notifications/deliveries', query),

  brief: (query: BriefQuery): Promise<Brief> => get('/brief', query),
};
