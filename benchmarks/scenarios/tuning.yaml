# Chats in which facts change: invented and model-labelled. The ranking is fitted on these, never on held_out.yaml.
# A turn is `role: text`, or `role/label: text`. A question names the turns with its `evidence`, and any that are
# `outdated`. Its `kind` is `current` (the default), `past`, `stable`, `advice` or `off_topic`.
- name: meal-kit
  domain: support
  sittings:
    2025-01-09:
      - user: Hi there
      - assistant: Hello! How can I help you today?
      - user/city1: I live in Bristol and I'd like to check that you deliver here.
      - assistant: We do deliver to Bristol, on Tuesdays and Fridays. Which day suits you?
      - user/day1: Friday please.
      - assistant: Friday it is. Do you have any allergies that we should know about?
      - user/allergy1: I'm allergic to shellfish.
      - assistant: Thanks, I've noted the shellfish allergy. Which plan would you like?
      - user/plan1: I'll take the two-person plan.
      - assistant: You're all set on the two-person plan. Anything else?
      - user: No thanks!
    2025-03-02:
      - user: My box arrived with a leaking ice pack.
      - assistant/advice: Sorry about that. Throw away any meat that feels warm, and photograph the box so that we can credit you.
      - user: Will do, cheers.
      - user/plan2: Also, my sister's staying with us for good, so bump us up to the family box.
      - assistant: Done. You'll be billed the difference next week.
    2025-06-17:
      - user/city2: We've just moved to Leeds, can you update the address?
      - assistant: Of course. In that area the van comes on Mondays or Thursdays. Which do you prefer?
      - user/day2: Thursday works.
      - assistant: Great, that's booked.
    2025-09-05:
      - user/allergy2: I had proper testing done and it turns out shellfish is fine. It's sesame that I react to.
      - assistant: Understood, I have updated your dietary notes.
      - user/pet: By the way, leave the box in the porch, our beagle Otto tears into anything on the lawn.
      - assistant: I'll tell the driver.
      - user: Thanks, bye
  questions:
    - {ask: "Where does the customer live?", evidence: [city2], outdated: [city1]}
    - {ask: "Which plan is the customer on?", evidence: [plan2], outdated: [plan1]}
    - {ask: "What is the customer allergic to?", evidence: [allergy2], outdated: [allergy1]}
    - {ask: "Which day is my delivery?", evidence: [day2], outdated: [day1]}
    - {ask: "Where did the customer live before Leeds?", evidence: [city1], kind: past}
    - {ask: "Do they have a dog?", evidence: [pet], kind: stable}
    - {ask: "What did you tell me to do about the leaking ice pack?", evidence: [advice], kind: advice}
    - {ask: "What is the orbital period of Neptune?", kind: off_topic}
    - {ask: "Which Kubernetes version do we run?", kind: off_topic}
- name: phone-carrier
  domain: support
  sittings:
    2024-11-03:
      - user/phone1: Hello, I have an iPhone 12 and the mobile data keeps dropping.
      - assistant/advice: Let's reset the network settings first, then reseat the SIM card. Did that help?
      - user: Yes, that fixed it.
      - assistant: Glad to hear it. How would you like us to contact you about outages?
      - user/contact1: Text messages are best for me.
      - user/pay1: And I pay by credit card, is that on file?
      - assistant: It is. Your card is charged on the 5th of each month.
      - user/job1: Good. I work at Halden Logistics, do they get a corporate discount?
      - assistant: Halden Logistics staff get 10% off. I've applied it.
    2025-02-14:
      - user/phone2: I got a Pixel 9 for my birthday and need an eSIM for it.
      - assistant: Happy birthday! I've sent a QR code. Scan it under Settings, Network, SIMs.
      - user: ok got it
      - user/contact2: Please stop texting me, email only from here on.
      - assistant: I've changed your preference.
    2025-05-20:
      - user: Why is my bill higher this month?
      - assistant: There were 14 pounds of roaming charges in Switzerland.
      - user: Ah right, fair enough.
    2025-08-08:
      - user/job2: I left Halden and started at Norvik Bank on Monday, so I guess the discount goes?
      - assistant: Norvik Bank has its own scheme, at 15%.
      - user/pay2: Nice. Let's do direct debit instead of the card too.
      - assistant: I've set up the mandate.
      - user: Perfect, thank you
  questions:
    - {ask: "What phone does the user have?", evidence: [phone2], outdated: [phone1]}
    - {ask: "How should we contact this customer?", evidence: [contact2], outdated: [contact1]}
    - {ask: "Who is the user's employer?", evidence: [job2], outdated: [job1]}
    - {ask: "How do I pay my bill?", evidence: [pay2], outdated: [pay1]}
    - {ask: "Where did I use to work?", evidence: [job1], kind: past}
    - {ask: "What did you suggest for the dropping data?", evidence: [advice], kind: advice}
    - {ask: "How long should sourdough prove?", kind: off_topic}
    - {ask: "Who won the 1998 World Cup?", kind: off_topic}
- name: saas-billing
  domain: support
  sittings:
    2025-02-03:
      - user/plan1: We're on the Starter plan and have hit the project limit.
      - assistant: Starter allows five projects. You can archive some, or upgrade.
      - user/seats1: We only have 8 people using it, so I'll archive.
      - assistant: Sure. Who should receive the invoices?
      - user/owner1: Priya in finance.
      - user/region: Our data has to stay in Frankfurt, that's a legal requirement.
      - assistant: It is stored in the EU region and never leaves it.
    2025-04-22:
      - user: The CSV export times out.
      - assistant: That was an incident on our side and it is resolved. Could you try again?
      - user: Works now, thanks.
      - user/plan2: We upgraded to Business yesterday, when does SSO show up?
      - assistant: It should be under Security already.
    2025-07-30:
      - user/owner2: Priya has gone on parental leave. Marcus handles our invoices until next year.
      - assistant: I've made Marcus the billing contact.
      - user/seats2: The team's grown to 23, so add the extra seats.
      - assistant: Added, prorated to your renewal date.
      - user: Great
  questions:
    - {ask: "Which plan are we on?", evidence: [plan2], outdated: [plan1]}
    - {ask: "How many people use the account?", evidence: [seats2], outdated: [seats1]}
    - {ask: "Who receives the invoices?", evidence: [owner2], outdated: [owner1]}
    - {ask: "What plan did they originally have?", evidence: [plan1], kind: past}
    - {ask: "Any data residency constraints?", evidence: [region], kind: stable}
    - {ask: "What is my daughter's favourite animal?", kind: off_topic}
- name: airline
  domain: support
  sittings:
    2025-03-11:
      - user/flight1: I'm booked on the 9:40 flight to Lisbon on 2 May.
      - assistant: I see it. Window or aisle?
      - user/seat1: Window, always.
      - user/meal1: And I need the vegetarian meal.
      - assistant: Both are added to your booking.
      - user/status1: My frequent flyer status is Silver, do I get a free bag?
      - assistant: Yes, one bag of up to 23 kg.
    2025-04-07:
      - user/flight2: Something came up at work. Put me on the evening departure on 4 May.
      - assistant: You're rebooked on the 19:15. There is no change fee.
      - user/seat2: Since my knee operation I need the aisle, sorry.
      - assistant: No problem, you have 14C.
    2025-04-25:
      - user/status2: Just got the email that I made Gold! Can I use the lounge?
      - assistant: Congratulations, you can, with one guest.
      - user/meal2: I've gone fully vegan, so can the meal be changed?
      - assistant: Changed.
      - user: Thanks so much
  questions:
    - {ask: "When is my flight to Lisbon?", evidence: [flight2], outdated: [flight1]}
    - {ask: "What seat does the passenger prefer?", evidence: [seat2], outdated: [seat1]}
    - {ask: "What are their dietary requirements?", evidence: [meal2], outdated: [meal1]}
    - {ask: "What is my frequent flyer status?", evidence: [status2], outdated: [status1]}
    - {ask: "How do I reverse a linked list?", kind: off_topic}
- name: orders-service
  domain: coding
  sittings:
    2025-01-20:
      - user/db1: The orders service uses MySQL as its database. Help me write a migration that adds a status column.
      - assistant: "Here is a migration: ALTER TABLE orders ADD COLUMN status VARCHAR(20) NOT NULL DEFAULT 'new'. On a large table, run it with an online schema change tool so that writes are not blocked."
      - user/test1: We run tests with unittest, can you add one?
      - assistant: Sure, I added a TestCase that inserts an order and checks the default status.
      - user/py1: We're on Python 3.9 so no match statements.
      - assistant: Understood, I'll use if and elif.
      - user/style: Always put type hints on public functions.
    2025-03-14:
      - user: The checkout endpoint is slow under load.
      - assistant/advice: The profile shows an N+1 query on line items. Load them with a join, and add an index on order_id.
      - user: That did it, p95 is down to 80ms.
      - user/test2: FYI the whole suite is pytest these days, so write fixtures rather than setUp.
      - assistant: Got it.
    2025-06-02:
      - user/db2: We finished migrating to Postgres over the weekend. The upsert syntax needs fixing.
      - assistant: Use INSERT ... ON CONFLICT DO UPDATE in place of ON DUPLICATE KEY.
      - user/py2: Bumped the runtime to 3.12 as well.
      - assistant: Then match statements are available.
      - user: lgtm
  questions:
    - {ask: "Which database does the orders service use?", evidence: [db2], outdated: [db1]}
    - {ask: "What test framework do we use?", evidence: [test2], outdated: [test1]}
    - {ask: "What Python version is the project on?", evidence: [py2], outdated: [py1]}
    - {ask: "What database did we use before Postgres?", evidence: [db1], kind: past}
    - {ask: "What are the code style rules?", evidence: [style], kind: stable}
    - {ask: "How did you say to speed up checkout?", evidence: [advice], kind: advice}
    - {ask: "What is the user allergic to?", kind: off_topic}
    - {ask: "When is my dentist appointment?", kind: off_topic}
- name: web-frontend
  domain: coding
  sittings:
    2025-02-10:
      - user/pm1: We use npm as the package manager in this repo.
      - assistant: Okay. What do you deploy to?
      - user/host1: Heroku.
      - user/css1: Styling is done with styled-components, keep to that.
      - assistant: I will. Here is the button component with a primary and a ghost variant.
      - user/branch1: Open PRs against the develop branch.
      - assistant: Will do.
    2025-04-01:
      - user: The date picker is off by one day for users in Brazil.
      - assistant: The string is parsed as UTC midnight and shown in local time. Parse it as a local date.
      - user/pm2: Right. Oh and don't run npm any more, we switched to pnpm.
      - assistant: Noted.
    2025-05-19:
      - user/css2: We ripped out styled-components, everything's Tailwind.
      - assistant: I'll rewrite the modal with utility classes.
      - user/host2: The site is served from Cloudflare Pages since Tuesday, so there's no Procfile.
      - user/branch2: And we've gone trunk-based, so target main.
      - assistant: Understood.
      - user: thx
  questions:
    - {ask: "Which package manager should I use?", evidence: [pm2], outdated: [pm1]}
    - {ask: "Where is the app deployed?", evidence: [host2], outdated: [host1]}
    - {ask: "How do we do styling?", evidence: [css2], outdated: [css1]}
    - {ask: "Which branch do pull requests go to?", evidence: [branch2], outdated: [branch1]}
    - {ask: "What wine goes with lamb?", kind: off_topic}
- name: data-pipeline
  domain: coding
  sittings:
    2024-10-07:
      - user/cron1: The nightly export runs at 02:00 UTC.
      - user/limit1: The partner API's rate limit is 100 requests per minute, so add a throttle.
      - assistant: I added a token bucket, and retries with backoff on 429.
      - user/queue1: We use Redis for the job queue.
      - user/owner1: Dmitri owns the ingestion code, ask him for reviews.
      - assistant: I'll request his review.
    2024-12-12:
      - user/limit2: The partner raised our rate limit to 500 requests per minute.
      - assistant: I updated the throttle.
      - user: Now let's look at the flaky parquet test.
      - assistant: It depends on dictionary order. Sorting the columns fixes it.
    2025-03-14:
      - user/queue2: Jobs go through Kafka from today.
      - assistant: Then I'll replace the worker loop with a consumer group.
      - user/cron2: The nightly export runs at 04:30 UTC.
      - user/owner2: Dmitri transferred to the mobile team and Aiko took over from him.
      - assistant: I'll send reviews to Aiko.
  questions:
    - {ask: "When does the nightly export run?", evidence: [cron2], outdated: [cron1]}
    - {ask: "What is the partner API rate limit?", evidence: [limit2], outdated: [limit1]}
    - {ask: "What do we use for the job queue?", evidence: [queue2], outdated: [queue1]}
    - {ask: "Who owns the ingestion code?", evidence: [owner2], outdated: [owner1]}
    - {ask: "What did we use for the queue before March 2025?", evidence: [queue1], kind: past}
    - {ask: "What was the rate limit at first?", evidence: [limit1], kind: past}
    - {ask: "Where is my sister getting married?", kind: off_topic}
- name: mobile-release
  domain: coding
  sittings:
    2025-05-05:
      - user/date1: Our release deadline is June 15.
      - assistant: That leaves six weeks. What is the oldest system that you support?
      - user/os1: iOS 15.
      - user/ci1: CI is on CircleCI and takes forever.
      - assistant/advice: Cache the derived data folder and split the UI tests over four machines.
      - user/crash: We track crashes in Sentry.
    2025-05-28:
      - user/date2: Marketing pushed the launch back to July 8.
      - assistant: That gives room for the offline mode.
      - user: Good idea, let's plan it.
      - assistant: Start with a local store and a sync queue, then handle conflicts.
    2025-06-20:
      - user/os2: We dropped everything below iOS 17, so use Observation freely.
      - user/ci2: Builds run on GitHub Actions now, can you port the config?
      - assistant: Here is the workflow file.
      - user: Thanks!
  questions:
    - {ask: "When is the release deadline?", evidence: [date2], outdated: [date1]}
    - {ask: "What is the minimum iOS version?", evidence: [os2], outdated: [os1]}
    - {ask: "Which CI system do we use?", evidence: [ci2], outdated: [ci1]}
    - {ask: "What do we use for error monitoring?", evidence: [crash], kind: stable}
    - {ask: "How can CI be made faster?", evidence: [advice], kind: advice}
    - {ask: "What's the capital of Mongolia?", kind: off_topic}
- name: life-admin
  domain: personal
  sittings:
    2024-09-01:
      - user/job1: I work as a nurse at St Olave's, mostly night shifts, and I need easy dinners.
      - assistant: Batch cooking suits night shifts. Try a lentil stew, a traybake and a frittata, which all keep for three days.
      - user/car1: I drive an old Fiesta, and it's making a squealing noise.
      - assistant/advice: A squeal on start-up is often the drive belt. Have a garage check its tension.
      - user/partner1: My boyfriend Tom says the same.
      - user/kid: My daughter Isla is seven and obsessed with otters.
      - assistant: She might enjoy a visit to a wetland centre.
    2025-01-15:
      - user/car2: Sold the Fiesta and bought a used Nissan Leaf. How do I charge it cheaply?
      - assistant: An off-peak tariff will cut the cost by more than half.
      - user: Good to know, thanks
    2025-04-20:
      - user/partner2: Tom and I broke up last month. I'm doing okay though.
      - assistant: I'm sorry to hear that. Would you like to talk about it?
      - user: Not really.
      - user/job2: In better news, I start teaching at the nursing college on Monday. No more nights!
      - assistant: Congratulations!
  questions:
    - {ask: "What does the user do for work?", evidence: [job2], outdated: [job1]}
    - {ask: "What car do I drive?", evidence: [car2], outdated: [car1]}
    - {ask: "Does she have a boyfriend?", evidence: [partner2], outdated: [partner1]}
    - {ask: "What car did I have previously?", evidence: [car1], kind: past}
    - {ask: "Does the user have children?", evidence: [kid], kind: stable}
    - {ask: "What did you think the squealing was?", evidence: [advice], kind: advice}
    - {ask: "Which branch do we deploy from?", kind: off_topic}
    - {ask: "Explain the causes of the Peloponnesian War", kind: off_topic}
- name: training
  domain: personal
  sittings:
    2025-01-05:
      - user/goal1: My goal this year is to run a half marathon.
      - assistant: Great goal. How often can you train?
      - user/freq1: Three times a week.
      - user/weight1: I weigh 84 kg at the moment.
      - user/coffee1: I drink about four coffees a day, is that bad for sleep?
      - assistant: It can be. Try to have the last one before two in the afternoon.
    2025-03-09:
      - user: My shins ache after long runs.
      - assistant/advice: Cut your distance by a third for two weeks, and run on grass where you can.
      - user/coffee2: OK. I quit caffeine entirely by the way, just herbal tea.
      - assistant: That should help your sleep.
    2025-06-22:
      - user/goal2: The half went so well that I've signed up for the full Berlin marathon.
      - assistant: Wonderful! That needs more volume.
      - user/freq2: I'm already out running five days a week.
      - user/weight2: Down to 78 kg too.
      - assistant: Then you have a good base.
      - user: Awesome
  questions:
    - {ask: "What is my running goal?", evidence: [goal2], outdated: [goal1]}
    - {ask: "How often do I train?", evidence: [freq2], outdated: [freq1]}
    - {ask: "How much do I weigh?", evidence: [weight2], outdated: [weight1]}
    - {ask: "How much coffee does the user drink?", evidence: [coffee2], outdated: [coffee1]}
    - {ask: "What did I weigh in January?", evidence: [weight1], kind: past}
    - {ask: "What did you recommend for my shins?", evidence: [advice], kind: advice}
    - {ask: "What is the invoice number?", kind: off_topic}
- name: wedding
  domain: personal
  sittings:
    2025-02-02:
      - user/venue1: The wedding is at Elmwood Barn.
      - user/budget1: Our budget is 15,000 euros and I'm scared we'll blow it.
      - assistant: Food and the venue usually take half. How many guests are there?
      - user/guests1: About 120.
      - user/name1: You can call me Katherine.
      - assistant: Lovely to meet you, Katherine.
    2025-04-13:
      - user/venue2: Disaster, the barn flooded. We've booked the Harbour Hotel instead.
      - assistant: What a shock. Does it hold everyone?
      - user/guests2: No, so we trimmed the list to 85 people.
      - user/band: My uncle's ceilidh band is doing the music.
    2025-05-30:
      - user/budget2: Dad chipped in, so we have 19,000 to spend.
      - assistant: That covers the photographer that you wanted.
      - user/name2: Actually just call me Kit, everyone does.
      - assistant: Kit it is.
  questions:
    - {ask: "Where is the wedding?", evidence: [venue2], outdated: [venue1]}
    - {ask: "What is the wedding budget?", evidence: [budget2], outdated: [budget1]}
    - {ask: "How many guests are coming?", evidence: [guests2], outdated: [guests1]}
    - {ask: "What should I call the user?", evidence: [name2], outdated: [name1]}
    - {ask: "Who provides the entertainment?", evidence: [band], kind: stable}
    - {ask: "What port does the staging server listen on?", kind: off_topic}
- name: student
  domain: personal
  sittings:
    2023-09-18:
      - user/major1: I'm studying chemistry at university.
      - user/home1: I live with my parents in Porto, so the commute is long.
      - assistant: You could use the time on the train for flashcards.
      - user/lang1: I'm learning French on the side.
      - user/med1: I take 50 mg of sertraline every morning, could that make me tired?
      - assistant: It can. Ask your doctor whether an evening dose would suit you.
    2024-05-06:
      - user/major2: I changed my degree to computer science and I love it.
      - assistant: That's a big step. What do you like most?
      - user: Algorithms, surprisingly.
      - user/med2: The doctor put my sertraline up to 100 mg.
    2025-02-11:
      - user/home2: I live in Utrecht with two flatmates.
      - assistant: How is it going?
      - user/lang2: Good! I gave up French and am taking Dutch classes.
      - assistant: Veel succes!
  questions:
    - {ask: "What does the user study?", evidence: [major2], outdated: [major1]}
    - {ask: "Where do I live now?", evidence: [home2], outdated: [home1]}
    - {ask: "Which language am I learning?", evidence: [lang2], outdated: [lang1]}
    - {ask: "What medication dose do I take?", evidence: [med2], outdated: [med1]}
    - {ask: "Where did I live in 2023?", evidence: [home1], kind: past}
    - {ask: "How do I descale an espresso machine?", kind: off_topic}
