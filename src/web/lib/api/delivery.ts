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
import type { Page } from '#shared/api/replies.ts';
import { type Range, request } from './request.ts';

function channelPath(id: string): string {
  return `/channels/${encodeURIComponent(id)}`;
}

export const deliveryApi = {
  channels: (): Promise<Page<Channel>> => request('GET', '/channels'),
  addChannel: (body: NewChannel, key: string): Promise<SavedChannel> =>
    request('POST', '/channels', { body, key }),
  changeChannel: (id: string, body: ChannelChanges): Promise<SavedChannel> =>
    request('PATCH', channelPath(id), { body }),
  deleteChannel: (id: string): Promise<void> => request('DELETE', channelPath(id)),
  testChannel: (id: string): Promise<Outcome> => request('POST', `${channelPath(id)}/test`, { slow: true }),
  deliveries: (query: Range): Promise<Page<Delivery>> => request('GET', '/deliveries', { query }),
  notifications: (): Promise<Notifications> => request('GET', '/notifications'),
  savePreferences: (body: PreferenceChanges): Promise<Notifications> =>
    request('PUT', '/notifications', { body }),
  testOwnEmail: (): Promise<Outcome> => request('POST', '/notifications/test', { slow: true }),
  ownDeliveries: (query: Range): Promise<Page<Delivery>> =>
    request('GET', '/notifications/deliveries', { query }),

  brief: (query: BriefQuery): Promise<Brief> => request('GET', '/brief', { query }),
};
