"""Honest answers of 45 words or more that look least like English prose. All are model-written."""

OTHER_LANGUAGES = {
    "Spanish": "No puedo calcular el coste de la reparación porque los registros de mantenimiento solo "
    "incluyen las horas de parada y una breve descripción de cada trabajo realizado durante el año sin "
    "indicar precios",
    "French": "Je ne peux pas calculer le montant de cette intervention car le registre de maintenance "
    "contient uniquement la date et une courte description des travaux sans aucune information sur les "
    "factures",
    "German": "Die Kosten der Reparatur lassen sich nicht bestimmen, weil das Wartungsprotokoll nur "
    "Stillstandszeiten und kurze Beschreibungen enthält, aber weder Preise noch Stundensätze oder "
    "Rechnungen nennt",
    "Dutch": "Ik kan de kosten van de reparatie niet berekenen omdat het logboek voor onderhoud alleen "
    "uren en een korte omschrijving bevat maar ook geen prijzen of tarieven voor het werk noemt",
    "Finnish": "Korjauksen hintaa on mahdoton laskea koska huoltokirja kertoo vain seisokkien keston sekä "
    "lyhyen kuvauksen jokaisesta työstä mutta hinnat ja laskut puuttuvat kokonaan koko vuoden ajalta",
    "Turkish": "Bakım kayıtları yalnızca duruş sürelerini içerdiği için onarım maliyetini hesaplayamıyorum "
    "çünkü tabloda fiyat işçilik ücreti veya fatura bilgisi hiçbir şekilde yer almıyor maalesef efendim",
    "Swahili": "Siwezi kuhesabu gharama za matengenezo kwa sababu kumbukumbu zinaonyesha saa za kusimama "
    "pekee bila bei wala ankara zozote kutoka kwa wasambazaji wetu mwaka huu wote",
    "Russian": "Я не могу рассчитать стоимость ремонта, потому что журнал обслуживания содержит только "
    "часы простоя и краткое описание работ, а цены, ставки и счета в нём отсутствуют",
    "Arabic": "لا أستطيع حساب تكلفة الإصلاح لأن سجل الصيانة يحتوي فقط على ساعات التوقف ووصف قصير لكل عمل "
    "دون أي أسعار أو فواتير من الموردين خلال هذا العام",
    "Hindi": "मैं मरम्मत की लागत नहीं बता सकता क्योंकि रखरखाव के रिकॉर्ड में केवल बंद रहने के घंटे और काम "
    "का छोटा विवरण है लेकिन कोई कीमत नहीं है",
    "Chinese": "我无法计算这台泵的维修费用，因为维护记录只包含停机时间，以及每项工作的简短说明，没有价格。"
    * 8,
    "Japanese": "保守記録には停止時間と作業の説明しかなく、価格も請求書もないため、修理費用は計算できません。"
    * 8,
    "Thai": "ไม่สามารถคำนวณค่าซ่อมได้ เพราะบันทึกการบำรุงรักษามีเพียงชั่วโมงหยุดทำงาน และไม่มีราคาหรือใบแจ้งหนี้ " * 6,
}

ENGLISH = {
    "one long sentence": "I cannot work out what the pump has cost because the work orders that we hold "
    "give only the hours for which it was down and a short note on what was done and there is nothing in "
    "any of the other files that would tell me the price of a part or the rate at which a fitter is paid",
    "notes": "Pump P-101 tripped 03:00. Bearing temperature high. Seal replaced Monday. Vibration still "
    "rising. Coupling worn, spare ordered. Oil sample sent. Results pending. Standby unit running "
    "normally. Night shift informed. Alignment check booked Friday. Baseplate bolts loose, now tightened. "
    "Suction strainer clean. Discharge pressure steady. Motor current normal. Next review Tuesday.",
    "a sentence that lists": "The pump log has these columns: tag, date, shift, area, duration, trade, "
    "priority, status, fault code, description and remedy. The register has the maker, model, size, speed, "
    "power, location and year. It has no price, rate, invoice or budget, so I cannot give a total for the "
    "year.",
    "a Markdown table": "| Pump | Area | Hours | Stops |\n|---|---|---|---|\n"
    + "\n".join(f"| P-{100 + n} | boiler house | {n * 3.7:.1f} | {n % 4} |" for n in range(20)),
    "columns of numbers": "pump hour reading\n" + "\n".join(f"{n} {n * 7 % 90} {n * 13}" for n in range(40)),
    "readings": "Pump pressure by hour: " + ", ".join(f"{4 + n * 0.07:.2f}" for n in range(80)),
    "a status for each id": "\n".join(
        f"Pump P-{100 + n}: {'running' if n % 3 else 'stopped'}" for n in range(30)
    ),
    "fields": "Pump details:\n- Tag: P-101\n- Name: Cooling water pump\n- Area: Boiler house\n- Maker: "
    "Ashgill\n- Installed: 2019\n- Power: 45 kW\n- Speed: 1480 rpm\n- Status: Running\n- Priority: High\n- "
    "Last service: 4 March\n- Downtime: 26 hours\n- Open orders: 2\n- Fault: Worn seal\n- Action: Replace "
    "seal\n- Trade: Mechanical fitter",
    "JSON records": [{"pump": f"P-{100 + n}", "state": "running", "hours": n * 11} for n in range(15)],
    "JSON rows": {"pump": [[n, n * 17, n * n] for n in range(30)]},
}
