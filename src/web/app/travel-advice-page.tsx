import type { ReactNode } from 'react';
import { TravelPage } from '#web/features/feeds/travel-page.tsx';
import { Card } from '#web/ui/card.tsx';
import { lazyPart } from '#web/ui/lazy-part.tsx';
import { Loading } from '#web/ui/states.tsx';

const AdviceMap = lazyPart(async () => (await import('#web/features/countries/advice-map.tsx')).AdviceMap, {
  name: 'The map',
  loading: (
    <Card>
      <Loading message="Loading map..." height={540} />
    </Card>
  ),
  frame: (failure) => <Card>{failure}</Card>,
});

export function TravelAdvicePage(): ReactNode {
  return <TravelPage map={<AdviceMap />} />;
}
